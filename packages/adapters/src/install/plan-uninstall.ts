import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PAN_FILES } from '../installation.ts';
import type { Change, Plan } from './change.ts';
import { fingerprint, readIfPresent } from './disk.ts';
import { type Manifest, readManifest } from './manifest.ts';
import type { Drafts } from './settings/drafts.ts';
import { planShared } from './settings/plan.ts';
import type { Target } from './target.ts';

/** Undoes what the manifest records. Writes nothing. */
export function planUninstall(target: Target, drafts: Drafts): Plan {
  const { folder } = target;
  const manifest = readManifest(folder);
  if (!manifest) return [];
  const runtime: Change[] = existsSync(join(folder, PAN_FILES.runtime))
    ? [{ action: 'remove', path: PAN_FILES.runtime }]
    : [];
  return [
    ...planShared(target, drafts, manifest.shared, {}).changes,
    ...runtime,
    ...Object.keys(manifest.files).flatMap((path) => withdrawFile(folder, path, manifest)),
    { action: 'remove', path: PAN_FILES.manifest },
  ];
}

/** Takes one of PAN's files away unless the user edited it, and brings back the one that it displaced. */
export function withdrawFile(folder: string, path: string, { files, displaced }: Manifest): Change[] {
  const present = readIfPresent(folder, path);
  if (present && fingerprint(present) !== files[path]) return [{ action: 'keep', path, note: 'you edited it' }];
  const savedAs = displaced[path];
  const original = savedAs && readIfPresent(folder, savedAs);
  if (!original) return present ? [{ action: 'remove', path }] : [];
  return [
    { action: 'update', path, content: original, note: 'your own file, put back' },
    { action: 'remove', path: savedAs },
  ];
}
