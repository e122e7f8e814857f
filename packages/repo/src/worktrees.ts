import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { git } from './git.ts';
import { REMOVE } from './private-store.ts';
import { Repo } from './repo.ts';

// Git reads the records of all worktrees when it adds one, and fails on one that is half written.
let turn: Promise<unknown> = Promise.resolve();
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = turn.then(work);
  turn = result.catch(() => {});
  return result;
}

/** Checks out an existing branch in a new folder or, with `detach`, a commit. */
export async function addWorktree(repo: Repo, path: string, revision: string, { detach = false } = {}): Promise<Repo> {
  const flags = ['--quiet', '--no-checkout', ...(detach ? ['--detach'] : [])];
  await inTurn(() => git(repo.root, ['worktree', 'add', ...flags, '--', path, revision]));
  const [added] = await Promise.all([Repo.open(path), git(path, ['read-tree', '--reset', '-u', 'HEAD'])]);
  return added;
}

/** Deletes the folder and git's record of it, in whatever state they are. Other worktrees' records are left alone. */
export async function deleteWorktree(repo: Repo, path: string): Promise<void> {
  await rm(path, REMOVE);
  await inTurn(async () => {
    const records = join(repo.commonDir, 'worktrees');
    for (const name of existsSync(records) ? readdirSync(records) : []) {
      const pointer = join(records, name, 'gitdir');
      const target = existsSync(pointer) && resolve(records, name, readFileSync(pointer, 'utf8').trim());
      if (target && dirname(target) === path) await rm(join(records, name), REMOVE);
    }
  });
}
