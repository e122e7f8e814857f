import { existsSync, realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { slugify } from '@pan/planning';
import { branchTips } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '@pan/workflow';
import { HOST_FILES } from '../engine/branch.ts';
import { runningLoop } from '../engine/claim.ts';
import { createWorktree } from './create.ts';
import { pruneBranches, type Removed, removeEmptyFolder, removeWorktree } from './remove.ts';
import { LOOP_PREFIX, worktreeNames, worktreePath } from './worktree.ts';

const TASK_BRANCHES = 'army/';
const LONGEST_NAME = 50;

export interface TaskWorktree {
  worktree_path: string;
  branch: string | null;
}

export interface Cleared {
  removed: Removed[];
  deleted_branches: string[];
  /** They hold work that HEAD does not. */
  kept_branches: string[];
}

/** A worktree and a new branch for one task. A name that is taken gets a number. */
export async function createTaskWorktree(
  project: Project,
  task: string,
  { base, signal }: { base?: string | undefined; signal?: AbortSignal } = {},
): Promise<TaskWorktree & { env: Record<string, string>; missing: string[] }> {
  const stem = slugify(task).replace(LOOP_PREFIX, 'autodev_').slice(0, LONGEST_NAME).replace(/-$/, '') || 'task';
  const taken = await branchTips(project.repo, [`${TASK_BRANCHES}*`]);
  let name = stem;
  for (let n = 2; taken.has(TASK_BRANCHES + name) || worktreeNames(project).includes(name); n++) name = `${stem}-${n}`;
  const branch = TASK_BRANCHES + name;
  const bring = (await project.repo.uncommitted()).filter((file) => project.isCode(file) && HOST_FILES.test(file));
  const { path, env, missing } = await createWorktree(project, { name, branch, base, bring, signal });
  return { worktree_path: path, branch, env, missing };
}

export async function listWorktrees(project: Project): Promise<TaskWorktree[]> {
  const tips = [...(await branchTips(project.repo, ['']))];
  return worktreeNames(project).map((name) => {
    const path = worktreePath(project, name);
    return { worktree_path: path, branch: tips.find(([, tip]) => tip.checkedOutIn === path)?.[0] ?? null };
  });
}

/** Removes one of PAN's worktrees, and its branch if that is merged. `path` is absolute. */
export async function removeTaskWorktree(project: Project, path: string, branch?: string): Promise<Cleared> {
  const wanted = existsSync(path) ? realpathSync(path) : path;
  const found = (await listWorktrees(project)).find(({ worktree_path }) => worktree_path === wanted);
  if (!found || !(await removable(project)).includes(basename(wanted))) {
    const why = found ? 'is in use by the running loop' : 'is not a worktree that PAN made';
    throw new PanError('not_removable', `${path} ${why}.`, { fix: 'See `pan worktree list`.' });
  }
  if (branch !== undefined && branch !== found.branch) {
    throw new PanError('wrong_branch', `${path} is on ${found.branch ?? 'no branch'}, not on ${branch}.`, {
      fix: 'Leave out --branch.',
    });
  }
  return clear(project, [basename(wanted)], []);
}

/** Removes all of PAN's worktrees but a running loop's, and those of their branches that are merged. */
export async function cleanUpWorktrees(project: Project): Promise<Cleared> {
  const loops = (await runningLoop(project)) ? [] : ['pan/autodev-*-*'];
  return clear(project, await removable(project), [`${TASK_BRANCHES}*`, 'pan/kept-*', ...loops]);
}

async function removable(project: Project): Promise<string[]> {
  const isBusy = await runningLoop(project);
  return worktreeNames(project).filter((name) => !(isBusy && name.startsWith(LOOP_PREFIX)));
}

async function clear(project: Project, names: string[], patterns: string[]): Promise<Cleared> {
  const removed: Removed[] = [];
  for (const name of names) removed.push(await removeWorktree(project, name));
  removeEmptyFolder(project);
  // An agent may have switched its worktree to a branch of the user's.
  const own = removed.flatMap(({ branch }) => (branch && /^(army|pan)\//.test(branch) ? branch : []));
  const all = [...own, ...patterns];
  const { deleted, kept } = all.length > 0 ? await pruneBranches(project, all) : { deleted: [], kept: [] };
  return { removed, deleted_branches: deleted, kept_branches: kept };
}
