import { constants, cpSync, linkSync, lstatSync, mkdirSync, readFileSync, rmSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Branch } from './branch.ts';

const LARGEST_COPY_BYTES = 50 * 1024 * 1024;
const COPY = { mode: constants.COPYFILE_FICLONE, verbatimSymlinks: true };

/** Git has no copy of what the user left uncommitted, so an agent's `git clean` would be the end of it. */
export function keepBelongings({ project, foreign }: Branch, vault: string): void {
  rmSync(vault, { recursive: true, force: true });
  for (const path of foreign) keep(join(project.repo.root, path), join(vault, path));
}

/**
 * Puts back those of the files that are gone, and returns them. A change may be the user's own doing, or `planned`, so it
 * stays, and the old content goes to `keepIn`.
 */
export function restoreBelongings(
  branch: Branch,
  planned: readonly string[],
  { vault, keepIn }: { vault: string; keepIn: string },
): string[] {
  const untouchable = new Set(branch.untouchable(planned));
  const restored: string[] = [];
  for (const path of branch.foreign) {
    const [own, copy] = [join(branch.project.repo.root, path), join(vault, path)];
    if (!statsOf(copy) || isUnchanged(own, copy)) continue;
    if (!statsOf(own) && untouchable.has(path)) {
      cpSync(copy, own, COPY);
      restored.push(path);
      continue;
    }
    cpSync(copy, join(keepIn, path), COPY);
    rmSync(copy);
    keep(own, copy);
  }
  return restored;
}

function keep(file: string, copy: string): void {
  const stats = statsOf(file);
  if (!stats || stats.isDirectory()) return;
  mkdirSync(dirname(copy), { recursive: true });
  // A second name takes no room, and still outlasts the removal of the first.
  if (stats.size > LARGEST_COPY_BYTES && stats.dev === statsOf(dirname(copy))?.dev) linkSync(file, copy);
  else cpSync(file, copy, COPY);
}

function isUnchanged(file: string, copy: string): boolean {
  const [now, kept] = [statsOf(file), statsOf(copy)];
  if (!now || !kept) return false;
  if (now.ino === kept.ino || now.ctimeMs < kept.ctimeMs) return true;
  if (!now.isFile() || !kept.isFile()) return now.isSymbolicLink() && kept.isSymbolicLink();
  return now.size === kept.size && readFileSync(file).equals(readFileSync(copy));
}

function statsOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}
