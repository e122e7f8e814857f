import { join } from 'node:path';
import { PanError, realPathOf } from '@pan/store';

/** In a planning folder: all that learning keeps for this machine alone. */
export const OPTIMIZATION = 'optimization';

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
