import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { PanError } from '@pan/store';

/** In a planning folder: all that learning keeps for this machine alone. */
export const OPTIMIZATION = 'optimization';

/** Where a path leads, even if its end does not exist yet. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
    const parent = realPathOf(dirname(path));
    const isDangling = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isDangling ? realPathOf(resolve(parent, readlinkSync(path))) : join(parent, basename(path));
  }
}

/** A folder counts as inside itself. */
export function isInside(folder: string, path: string): boolean {
  const [first = '', ...rest] = relative(folder, path).split(sep);
  return first !== '..' && !isAbsolute(join(first, ...rest));
}

/** The path of a file under a folder, unless a link on the way would send a write somewhere else. */
export function confined(folder: string, file: string): string {
  const path = join(folder, file);
  if (realPathOf(path) === join(realPathOf(folder), file)) return path;
  throw new PanError('linked_file', `${path} is reached through a link, and PAN would be writing somewhere else.`, {
    fix: 'Put a real file or folder in place of the link.',
  });
}

/** Sorts by time, and is fit for a file's name: `20270131T091500`. */
export function timestamp(): string {
  return new Date().toISOString().replace(/[-:]|\..*/g, '');
}
