import { isAbsolute, join } from 'node:path';
import { PanError } from '@pan/store';
import { readIfPresent } from './disk.ts';
import { MANIFEST } from './paths.ts';
import type { AddedEntry } from './settings/entries.ts';

/** What an installation put where. It goes into git with the files, so a teammate can update or remove them. */
export interface Manifest {
  /** The fingerprint of each file as PAN wrote it. */
  files: Record<string, string>;
  /** Files that were there before PAN's, and where each was put. */
  displaced: Record<string, string>;
  settings: SettingsRecord;
}

export interface SettingsRecord {
  entries: AddedEntry[];
  /** If there were no settings before: the blank file's text, or null for no file. */
  blank?: string | null;
}

export const NOTHING_INSTALLED: Manifest = { files: {}, displaced: {}, settings: { entries: [] } };

export function readManifest(folder: string): Manifest | undefined {
  const text = readIfPresent(folder, MANIFEST)?.toString();
  if (text === undefined) return undefined;
  try {
    const manifest: Manifest = JSON.parse(text.trim());
    const paths = [...Object.keys(manifest.files), ...Object.entries(manifest.displaced).flat()];
    const stray = paths.find((path) => isAbsolute(path) || path.split(/[/\\]/).some((part) => /^\.{0,2}$/.test(part)));
    if (stray !== undefined) throw new Error(`it lists ${JSON.stringify(stray)}, which is no file of this folder`);
    if (!manifest.settings.entries.every(({ list }) => Array.isArray(list))) throw new Error('an entry has no list');
    return manifest;
  } catch (cause) {
    const file = join(folder, MANIFEST);
    throw new PanError('unreadable_manifest', `${file} cannot be read: ${(cause as Error).message}`, {
      fix: 'Restore it from git, or delete it and install again. Nothing was written.',
      file,
      cause,
    });
  }
}
