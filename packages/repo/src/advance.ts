import { lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PanError } from '@pan/store';
import { type FileChange, parseChanges } from './diff.ts';
import { git, joinNul, splitNul } from './git.ts';
import { branchTips } from './refs.ts';
import { Repo } from './repo.ts';

/**
 * Moves a branch forward, and with it the working tree that has it. Git refuses if that would lose a commit or a file.
 * If it fails half way, as on a full disk, the files are put back; only the error `half_written` says that they are not.
 */
export async function advanceBranch(repo: Repo, name: string, from: string, to: string): Promise<void> {
  const folder = (await branchTips(repo, [name])).get(name)?.checkedOutIn;
  if (!folder) return void (await git(repo.root, ['update-ref', '-m', 'pan', `refs/heads/${name}`, to, from]));
  const checkout = await Repo.open(folder);
  const ours = await changesOverNobodysWork(checkout, from, to);
  try {
    await git(folder, ['merge', '--quiet', '--ff-only', '--no-overwrite-ignore', '--no-autostash', to]);
  } catch (cause) {
    const head = await checkout.resolve('HEAD');
    if (head === to) return;
    if (head === from) await putBack(checkout, from, ours).catch(() => Promise.reject(halfWritten(folder, cause)));
    throw cause;
  }
}

/** The files that the move writes, apart from those where somebody has an edit or a file of their own. */
async function changesOverNobodysWork(checkout: Repo, from: string, to: string): Promise<FileChange[]> {
  const [listing, edited] = await Promise.all([
    git(checkout.root, ['diff-tree', '-r', '-z', '--name-status', '--no-renames', from, to]),
    checkout.uncommitted({ untracked: false }).then((paths) => new Set(paths)),
  ]);
  return parseChanges(splitNul(listing)).filter(
    ({ path, status }) => !edited.has(path) && !(status === 'added' && isFile(join(checkout.root, path))),
  );
}

async function putBack(checkout: Repo, commit: string, changes: readonly FileChange[]): Promise<void> {
  // New files go first, which makes room for the old ones.
  for (const { path, status } of changes)
    if (status === 'added' && isFile(join(checkout.root, path))) rmSync(join(checkout.root, path));
  const differing = new Set(await checkout.uncommitted({ untracked: false }));
  const paths = changes.map(({ path }) => path).filter((path) => differing.has(path));
  if (paths.length === 0) return;
  const restore = ['restore', `--source=${commit}`, '--staged', '--worktree', '--pathspec-from-file=-'];
  await git(checkout.root, ['--literal-pathspecs', ...restore, '--pathspec-file-nul'], { input: joinNul(paths) });
}

function isFile(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory();
  } catch {
    // It is missing, or its way leads through a file.
    return false;
  }
}

function halfWritten(folder: string, cause: unknown): PanError {
  const message = `${(cause as Error).message}\nThe branch has not moved, but some files in ${folder} are half written.`;
  const fix = 'Mend what git reports, put back the files that `git status` lists, and run the command again.';
  return new PanError('half_written', message, { fix, cause });
}
