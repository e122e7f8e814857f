import {
  constants,
  cpSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Project } from '@pan/workflow';
import { copyPlanning } from '../folders.ts';
import { type Branch, commitsDocs } from './branch.ts';

const LARGEST_COPY_BYTES = 50 * 1024 * 1024;
// No file of the user's can have this path.
const PLANNING = '.git/planning';
const COPY = { mode: constants.COPYFILE_FICLONE, verbatimSymlinks: true };

/** Git has no copy of what the user left uncommitted, so an agent's `git clean` would be the end of it. */
export async function keepBelongings({ project, foreign }: Branch, vault: string): Promise<void> {
  const { repo, planning } = project;
  rmSync(vault, { recursive: true, force: true });
  for (const path of foreign) keep(join(repo.root, path), join(vault, path));
  const roadmap = planning.disk.path(planning.pathFor('roadmap'));
  if (!commitsDocs(project) || (await repo.isIgnored(roadmap)))
    copyPlanning(project, join(vault, PLANNING), { overwrite: true });
}

/** For a planning folder that git does not keep. Agents may delete a plan, but with the roadmap gone it was a wipe. */
export function restorePlanning({ planning }: Project, vault: string): boolean {
  const isWiped = existsSync(join(vault, PLANNING)) && !planning.file('roadmap');
  if (isWiped) cpSync(join(vault, PLANNING), planning.dir, { ...COPY, recursive: true, force: false });
  return isWiped;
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
