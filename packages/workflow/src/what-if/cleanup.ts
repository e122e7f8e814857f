import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deleteWorktree, listUntracked, Repo, setBranch, Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '../open.ts';
import type { Trial } from './trial.ts';

export interface CleanedUp {
  removed: string;
  /** The branch, if it holds work. */
  kept_branch: string | null;
  /** Where files that git does not take, such as ignored ones, were moved. */
  kept_files: string | null;
}

/** Removes a trial's worktree. Its changes are committed to its branch first, and only installed packages are lost. */
export async function cleanUpTrial({ planning, repo }: Project, { name, branch, worktree }: Trial): Promise<CleanedUp> {
  const tree = await Repo.open(worktree);
  if (tree.root !== worktree || existsSync(join(tree.gitDir, 'modules'))) throw unsaved(worktree);
  // A path that ends in a slash is a repository of its own, and is moved with the leftovers.
  const changed = (await tree.uncommitted()).filter((path) => !path.endsWith('/'));
  await tree.commit(`Save the rest of the trial ${name}`, changed);
  if (!(await isAllCommitted(tree))) throw unsaved(worktree);

  const kept = planning.disk.freeName(`${worktree}.kept`);
  const leftovers = (await listUntracked(worktree)).filter(({ isWork }) => isWork);
  for (const { path } of leftovers) {
    const to = join(kept, path);
    await mkdir(dirname(to), { recursive: true });
    await rename(join(worktree, path), to);
  }
  await deleteWorktree(repo, worktree);

  const isEmpty = await repo.isAncestor(branch, 'HEAD');
  if (isEmpty) await setBranch(repo, branch, undefined);
  return { removed: worktree, kept_branch: isEmpty ? null : branch, kept_files: leftovers.length > 0 ? kept : null };
}

/** Unlike git's status, a snapshot sees edits to files that are marked as unchanged. */
function isAllCommitted(tree: Repo): Promise<boolean> {
  return Workbench.use(tree, async (bench) => {
    const [head, now] = await Promise.all([tree.resolve('HEAD').then((id) => bench.tree(id)), bench.snapshot()]);
    return (await bench.diff(head, now)).length === 0;
  });
}

function unsaved(worktree: string): PanError {
  return new PanError('unsaved_work', `${worktree} has a submodule, or edits that git does not show.`, {
    fix: 'Keep what you need, then remove it with `git worktree remove`.',
  });
}
