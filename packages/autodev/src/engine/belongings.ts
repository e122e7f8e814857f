import { constants, cpSync, linkSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Branch } from './branch.ts';

const LARGEST_COPY_BYTES = 50 * 1024 * 1024;
const COPY = { mode: constants.COPYFILE_FICLONE, verbatimSymlinks: true };

/** Git has no copy of what the user left uncommitted, so an agent's `git clean` would be the end of it. */
export function keepBelongings({ project, foreign }: Branch, vault: string): void {
  rmSync(vault, { recursive: true, force: true });
  for (const path of foreign) {
    const [from, to] = [join(project.repo.root, path), join(vault, path)];
    const stats = lstatSync(from, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory()) continue;
    mkdirSync(dirname(to), { recursive: true });
    // A second name takes no room, and still outlasts the removal of the first.
    if (stats.size > LARGEST_COPY_BYTES && stats.dev === lstatSync(vault).dev) linkSync(from, to);
    else cpSync(from, to, COPY);
  }
}

/**
 * Puts back those of the files that are gone. One that has changed may be the user's own doing, so it stays, and its
 * old content goes to `keepIn`.
 */
export function restoreBelongings(root: string, paths: readonly string[], vault: string, keepIn: string): string[] {
  return paths.filter((path) => {
    const [own, copy] = [join(root, path), join(vault, path)];
    const [now, kept] = [own, copy].map((file) => lstatSync(file, { throwIfNoEntry: false }));
    if (!kept) return false;
    if (!now) cpSync(copy, own, COPY);
    else if (now.isFile() && kept.isFile() && now.ctimeMs > kept.ctimeMs && now.ino !== kept.ino) {
      if (now.size !== kept.size || !readFileSync(own).equals(readFileSync(copy)))
        cpSync(copy, join(keepIn, path), COPY);
    }
    return !now;
  });
}
