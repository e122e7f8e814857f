import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deleteWorktree, listUntracked, Repo, setBranch } from '@pan/repo';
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
  if (tree.root !== worktree || existsSync(join(tree.gitDir, 'modules'))) {
    throw new PanError('unsaved_work', `${worktree} may hold work that PAN cannot save, such as a submodule's.`, {
      fix: 'Keep what you need, then remove it with `git worktree remove`.',
    });
  }
  // A path that ends in a slash is a repository of its own, and is moved with the leftovers.
  const changed = (await tree.uncommitted()).filter((path) => !path.endsWith('/'));
  await tree.commit(`Save the rest of the trial ${name}`, changed);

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
