import { readdirSync, statSync } from 'node:fs';

/** All that an answer was made from. Files are known as git knows them, by their times and size; folders, by their names. */
export interface Footprint {
  files: Stamp[];
  folders: { path: string; names: string }[];
}

export interface Traced<T> {
  value: T;
  footprint: Footprint;
}

/** Of a missing file, only the path. */
export interface Stamp {
  path: string;
  changed?: number;
  modified?: number;
  size?: number;
}

export function stampOf(path: string): Stamp {
  const stats = statSync(path, { throwIfNoEntry: false });
  return { path, changed: stats?.ctimeMs, modified: stats?.mtimeMs, size: stats?.size };
}

/** A file that was written just before `time` could be written again within one tick of the disk's clock, unseen. */
export function wasSettledAt(time: number, { files }: Footprint): boolean {
  return files.every(({ changed = 0, modified = 0 }) => {
    const tick = modified % 1000 === 0 ? 2000 : 50;
    return Math.max(changed, modified) < time - tick;
  });
}

export function isUnchanged({ files, folders }: Footprint): boolean {
  try {
    return (
      files.every(({ path, changed, modified, size }) => {
        const now = stampOf(path);
        return now.changed === changed && now.modified === modified && now.size === size;
      }) && folders.every(({ path, names }) => namesIn(path) === names)
    );
  } catch {
    return false;
  }
}

function namesIn(folder: string): string {
  try {
    return readdirSync(folder).join('/');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw error;
  }
}
