import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { roleOf } from '../roles.ts';
import type { Package } from '../scripts/packages.ts';
import type { Furnishing, FurnishOptions } from '../types.ts';

// Furnishing is thousands of tiny file operations, which run several times faster when synchronous.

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

export function realPath(path: string): string | undefined {
  return orNothing(() => realpathSync.native(path));
}

export function listFolder(path: string): string[] {
  return orNothing(() => readdirSync(path)) ?? [];
}

export function textOf(path: string): string | undefined {
  return orNothing(() => readFileSync(path, 'utf8'));
}

export function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
