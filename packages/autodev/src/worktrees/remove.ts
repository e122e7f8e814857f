import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { branchTips, deleteWorktree, ignoredAmong, isMerged, Repo, setBranch, switchAt } from '@pan/repo';
import { hideFromGit, PanError } from '@pan/store';
import type { Project } from '@pan/workflow';
import { hasSameContent, keep } from '../copies.ts';
import { Branch } from '../engine/branch.ts';
import { publicRuns } from '../folders.ts';
import { LARGE, ownIgnoredFiles } from '../ignored.ts';
import { twinIn } from './create.ts';
import { planningFiles, untouchedIn } from './inventory.ts';
import { LOOP_PREFIX, vacancySign, worktreeNames, worktreePath, worktreesFolder } from './worktree.ts';

export interface Removed {
  worktree_path: string;
  /** The branch that has its work, including what was uncommitted. */
  branch: string | null;
  /** Where the planning files are that it changed and git does not keep. */
  planning_files?: string | undefined;
  /** The ignored files that only it had, such as `.env`, and where they now are. */
  ignored_files?: { folder: string; files: string[] } | undefined;
}

/** Where a removed worktree's planning files wait. Paths in it are from the planning folder. */
export function keptFolder(home: Project, name: string): string {
  return join(publicRuns(home), 'kept', name);
}

/** Removes the folder and keeps all work: what is uncommitted is committed to its branch first. */
export async function removeWorktree(home: Project, name: string): Promise<Removed> {
  const path = worktreePath(home, name);
  const saved = existsSync(path) && !existsSync(vacancySign(path)) ? await saveWork(home, name) : { branch: null };
  if (existsSync(path)) writeFileSync(vacancySign(path), '');
  await deleteWorktree(home.repo, path);
  rmSync(vacancySign(path), { force: true });
  return { worktree_path: path, ...saved };
}

/** Their work stays on their branches. */
export async function removeLoopWorktrees(home: Project): Promise<void> {
  for (const name of worktreeNames(home).filter((one) => one.startsWith(LOOP_PREFIX))) await removeWorktree(home, name);
  removeEmptyFolder(home);
}

/** For when no worktree is being made. */
export function removeEmptyFolder(home: Project): void {
  const folder = worktreesFolder(home);
  if (!existsSync(folder) || worktreeNames(home).length > 0) return;
  rmSync(folder, { recursive: true });
  if (readdirSync(dirname(folder)).length === 0) rmdirSync(dirname(folder));
}

/** Deletes those of the matching branches that would add nothing to HEAD. One that is checked out is left out. */
export async function pruneBranches(
  { repo }: Project,
  patterns: readonly string[],
  spared: readonly string[] = [],
): Promise<{ deleted: string[]; kept: string[] }> {
  const idle = [...(await branchTips(repo, patterns))].filter(([, { checkedOutIn }]) => !checkedOutIn);
  const verdicts = await Promise.all(
    idle.map(async ([name, { commit }]) => !spared.includes(name) && isMerged(repo, commit, 'HEAD')),
  );
  const named = (merged: boolean): string[] =>
    idle.flatMap(([name], index) => (verdicts[index] === merged ? name : []));
  for (const name of named(true)) await setBranch(repo, name, undefined);
  return { deleted: named(true), kept: named(false) };
}

async function saveWork(home: Project, name: string): Promise<Omit<Removed, 'worktree_path'>> {
  const path = worktreePath(home, name);
  const repo = await Repo.open(path);
  if (repo.root !== path) throw cannotKeep(`${path} is not a worktree of git's`);
  const [uncommitted, current] = await Promise.all([repo.uncommitted(), repo.currentBranch()]);
  const inner = uncommitted.find((file) => file.endsWith('/'));
  if (inner) throw cannotKeep(`${join(path, inner)} is a repository of its own`);
  const project = twinIn(home, repo);

  const branch = current ?? `pan/kept-${name}-${(await repo.resolve('HEAD'))?.slice(0, 7)}`;
  if (!current) await switchAt(repo, branch, 'HEAD');
  const untouched = await untouchedIn(project);
  if (uncommitted.some((file) => !untouched.has(file)))
    await new Branch(project, branch, untouched).commit('Keep what was left uncommitted');

  const ignored_files = name.startsWith(LOOP_PREFIX) ? undefined : await keepIgnoredFiles(home, project);
  return { branch, planning_files: await keepPlanningFiles(home, project, untouched), ignored_files };
}

async function keepIgnoredFiles(home: Project, twin: Project): Promise<Removed['ignored_files']> {
  const { root } = twin.repo;
  const isOnlyThere = (path: string): boolean => !hasSameContent(join(root, path), join(home.repo.root, path));
  const files = (await ownIgnoredFiles(twin, LARGE)).filter(isOnlyThere);
  if (files.length === 0) return undefined;
  const shelf = join(home.repo.gitDir, 'pan', 'kept');
  mkdirSync(shelf, { recursive: true });
  // Only its owner can enter a folder that is made this way.
  const folder = mkdtempSync(join(shelf, `${basename(root)}-`));
  for (const path of files) keep(join(root, path), join(folder, path));
  return { folder, files };
}

async function keepPlanningFiles(home: Project, twin: Project, untouched: Set<string>): Promise<string | undefined> {
  const { repo, planningPath } = twin;
  const kept = keptFolder(home, basename(repo.root));
  const touched = planningFiles(twin).filter((file) => !untouched.has(file));
  for (const file of twin.commitsDocs ? await ignoredAmong(repo.root, touched) : touched) {
    hideFromGit(publicRuns(home));
    cpSync(join(repo.root, file), join(kept, relative(planningPath, file)));
  }
  return existsSync(kept) ? kept : undefined;
}

function cannotKeep(why: string): PanError {
  const fix = 'Take what you need from it, and delete it.';
  return new PanError('not_removable', `${why}, so PAN cannot keep its work on a branch.`, { fix });
}
