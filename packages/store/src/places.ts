import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** A folder named `.git` is not enough: a sandbox may put an empty one in any folder that it lets a command write to. */
export function isRepositoryRoot(folder: string): boolean {
  const git = join(folder, '.git');
  return existsSync(git) && (existsSync(join(git, 'HEAD')) || statSync(git).isFile());
}

/** Where a write to the path would land, even if its end does not exist yet. */
export function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const folder = realPathOf(dirname(path));
  const end = join(folder, basename(path));
  return isDanglingLink(end) ? realPathOf(resolve(folder, readlinkSync(end))) : end;
}

/** The path from `folder`, with forward slashes: empty for the folder itself, and undefined if it lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path).replaceAll(sep, '/');
  return way === '..' || way.startsWith('../') || isAbsolute(way) ? undefined : way;
}

/** A folder counts as inside itself. */
export function isInside(folder: string, path: string): boolean {
  return pathWithin(folder, path) !== undefined;
}

function isDanglingLink(path: string): boolean {
  const quietly = { throwIfNoEntry: false };
  try {
    return lstatSync(path, quietly)?.isSymbolicLink() === true && !statSync(path, quietly);
  } catch {
    // A loop of links, or a file where a folder should be: no write gets through.
    return false;
  }
}
