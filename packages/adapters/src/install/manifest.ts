import { isAbsolute, join } from 'node:path';
import { PanError } from '@pan/store';
import { PAN_FILES } from '../installation.ts';
import { readIfPresent } from './disk.ts';
import type { AddedBlock } from './settings/block.ts';
import type { AddedEntry } from './settings/entries.ts';

/** What an installation put where. It goes into git with the files, so a teammate can update or remove them. */
export interface Manifest {
  /** The fingerprint of each file as PAN wrote it. */
  files: Record<string, string>;
  /** Files that were there before PAN's, and where each was put. */
  displaced: Record<string, string>;
  /** What PAN added to each file of the user's. */
  shared: Record<string, SharedRecord>;
}

export interface SharedRecord {
  entries?: AddedEntry[];
  block?: AddedBlock;
  /** If the file held nothing before: the blank file's text, or null for no file. */
  blank?: string | null;
}

export const NOTHING_INSTALLED: Manifest = { files: {}, displaced: {}, shared: {} };

export function readManifest(folder: string): Manifest | undefined {
  const text = readIfPresent(folder, PAN_FILES.manifest)?.toString();
  if (text === undefined) return undefined;
  try {
    const manifest: Manifest = JSON.parse(text.trim());
    // A few of the user's files lie beside the host's folder.
    const shared = Object.keys(manifest.shared).map((path) => path.replace(/^\.\.\/(?=[^/\\]+$)/, ''));
    const paths = [...Object.keys(manifest.files), ...shared, ...Object.entries(manifest.displaced).flat()];
    const stray = paths.find((path) => isAbsolute(path) || path.split(/[/\\]/).some((part) => /^\.{0,2}$/.test(part)));
    if (stray !== undefined) throw new Error(`it lists ${JSON.stringify(stray)}, which is no file of this folder`);
    const entries = Object.values(manifest.shared).flatMap((record) => record.entries ?? []);
    if (!entries.every(({ path }) => Array.isArray(path))) throw new Error('an entry has no path');
    return manifest;
  } catch (cause) {
    const file = join(folder, PAN_FILES.manifest);
    throw new PanError('unreadable_manifest', `${file} cannot be read: ${(cause as Error).message}`, {
      fix: 'Restore it from git, or delete it and install again. Nothing was written.',
      file,
      cause,
    });
  }
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
