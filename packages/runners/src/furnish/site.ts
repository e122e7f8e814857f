import { lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathWithin } from '@pan/store';
import { realPath } from '../disk.ts';
import { roleOf } from '../roles.ts';
import type { Package } from '../scripts/packages.ts';
import type { Furnishing, FurnishOptions } from '../types.ts';

/** The job in hand, and the answer as it grows. `origin` and `root` are real paths. */
export interface Site extends FurnishOptions, Furnishing {
  packages: Package[];
}

const MAX_SEARCHED_BYTES = 1024 * 1024;

/** The first of `paths` in the scratch folder whose text passes `test`. Prose and ignore files do not count. */
export function findText(
  { root }: Site,
  paths: readonly string[],
  test: (text: string, path: string) => boolean,
): string | undefined {
  return paths.find((path) => {
    if (/ignore$|\.gitattributes$/.test(path) || ['docs', 'lockfile', 'ci'].includes(roleOf(path))) return false;
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_SEARCHED_BYTES && test(readFileSync(join(root, path), 'latin1'), path);
  });
}

/** The scratch folder's counterpart of a path in the user's tree. Any other path stays as it is. */
export function scratchTwin({ origin, root }: Site, path: string): string {
  const inside = pathWithin(origin, path) ?? pathWithin(origin, realPath(path) ?? path);
  return inside === undefined ? path : join(root, inside);
}

export function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
