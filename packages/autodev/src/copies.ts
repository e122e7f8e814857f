import { constants, cpSync, linkSync, lstatSync, mkdirSync, readFileSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';

const LARGEST_COPY_BYTES = 50 * 1024 * 1024;
export const COPY = { mode: constants.COPYFILE_FICLONE, verbatimSymlinks: true };

export function keep(file: string, copy: string): void {
  const stats = statsOf(file);
  if (!stats || stats.isDirectory()) return;
  mkdirSync(dirname(copy), { recursive: true });
  // A second name takes no room, and still outlasts the removal of the first.
  if (stats.size > LARGEST_COPY_BYTES && stats.dev === statsOf(dirname(copy))?.dev) linkSync(file, copy);
  else cpSync(file, copy, COPY);
}

export function isUnchanged(file: string, copy: string): boolean {
  const [now, kept] = [statsOf(file), statsOf(copy)];
  if (!now || !kept) return false;
  if (now.ino === kept.ino || now.ctimeMs < kept.ctimeMs) return true;
  if (!now.isFile() || !kept.isFile()) return now.isSymbolicLink() && kept.isSymbolicLink();
  return hasSameContent(file, copy);
}

export function hasSameContent(file: string, other: string): boolean {
  const [one, two] = [statsOf(file), statsOf(other)];
  return (
    Boolean(one?.isFile() && two?.isFile() && one.size === two.size) && readFileSync(file).equals(readFileSync(other))
  );
}

export function statsOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}
