import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { git, joinNul, runGit, splitNul } from './git.ts';
import type { Repo } from './repo.ts';

const LOCK_LAPSE_MS = 2000;
const UNFINISHED = { MERGE_HEAD: 'merge', CHERRY_PICK_HEAD: 'cherry-pick', 'rebase-merge': 'rebase' };

export interface BranchTip {
  commit: string;
  /** The working tree that has it checked out, if one has. */
  checkedOutIn: string | undefined;
  isCurrent: boolean;
}

/** The local branches that match any of these names or globs. */
export async function branchTips(repo: Repo, patterns: readonly string[]): Promise<Map<string, BranchTip>> {
  const format = '--format=%(refname:lstrip=2)%00%(objectname)%00%(HEAD)%00%(worktreepath)';
  const listed = await git(repo.root, ['for-each-ref', format, ...patterns.map((name) => `refs/heads/${name}`)]);
  const rows = listed.split('\n').filter(Boolean);
  return new Map(
    rows.map((row) => {
      const [name = '', commit = '', head, path] = row.split('\0');
      return [name, { commit, isCurrent: head === '*', checkedOutIn: path || undefined }];
    }),
  );
}

/** Points a branch at a commit or, with none, deletes it. No working tree changes. */
export async function setBranch(repo: Repo, name: string, commit: string | undefined): Promise<void> {
  await git(repo.root, ['update-ref', ...(commit ? [`refs/heads/${name}`, commit] : ['-d', `refs/heads/${name}`])]);
}

/** Checks out the branch, having moved it to `commit`. Git refuses if that would lose an uncommitted edit. */
export async function switchAt(repo: Repo, name: string, commit: string): Promise<void> {
  await git(repo.root, ['switch', '--no-track', `--force-create=${name}`, commit]);
}

/** Finishes a fast-forward that was cut short, over whatever it had half written. Other edits are kept. */
export async function finishFastForward(repo: Repo, from: string, to: string): Promise<void> {
  await git(repo.root, ['read-tree', '--reset', '-u', from, to]);
  await git(repo.root, ['update-ref', 'HEAD', to]);
}

export async function changedBetween(repo: Repo, from: string, to: string): Promise<string[]> {
  return splitNul(await git(repo.root, ['diff-tree', '-r', '-z', '--name-only', from, to]));
}

/** Takes back the commits since `commit`. Their changes stay staged, except to these paths. No file changes. */
export async function uncommit(repo: Repo, commit: string, unstaged: readonly string[]): Promise<void> {
  await git(repo.root, ['reset', '--quiet', '--soft', commit]);
  const reset = ['--literal-pathspecs', 'reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'];
  if (unstaged.length > 0) await git(repo.root, reset, { input: joinNul(unstaged) });
}

/** Merges without a working tree and moves no branch. */
export async function mergeCommits(
  repo: Repo,
  message: string,
  ours: string,
  theirs: string,
): Promise<{ commit: string } | { conflicts: string[] }> {
  const { tree, conflicts } = await mergeTrees(repo, ours, theirs);
  if (conflicts) return { conflicts };
  return { commit: await git(repo.root, ['commit-tree', '-m', message, '-p', ours, '-p', theirs, tree]) };
}

/** Whether merging `commit` into `into` would add nothing. That holds after a squash too. */
export async function isMerged(repo: Repo, commit: string, into: string): Promise<boolean> {
  if (await repo.isAncestor(commit, into)) return true;
  const { tree, conflicts } = await mergeTrees(repo, into, commit);
  return !conflicts && tree === (await git(repo.root, ['rev-parse', `${into}^{tree}`]));
}

async function mergeTrees(repo: Repo, ours: string, theirs: string): Promise<{ tree: string; conflicts?: string[] }> {
  const args = ['merge-tree', '--write-tree', '--allow-unrelated-histories', '--name-only', '--no-messages', '-z'];
  const { exitCode, stdout } = await runGit(repo.root, [...args, ours, theirs], { answers: [1] });
  const [tree = '', ...conflicts] = splitNul(stdout.toString());
  return exitCode === 0 ? { tree } : { tree, conflicts };
}

/** Never by force. */
export async function pushBranch(repo: Repo, name: string): Promise<void> {
  const env = { GIT_TERMINAL_PROMPT: '0' };
  await git(repo.root, ['push', '--quiet', 'origin', `refs/heads/${name}:refs/heads/${name}`], { env });
}

/** Removes the locks that a killed git leaves in the way of the next commit. */
export async function clearLocks(repo: Repo): Promise<void> {
  const ownRefs = ['refs/heads/pan', 'refs/pan/phases']
    .map((folder) => join(repo.commonDir, folder))
    .filter(existsSync);
  const locks = [
    ...['index', 'HEAD', 'ORIG_HEAD'].map((name) => join(repo.gitDir, `${name}.lock`)),
    join(repo.commonDir, 'packed-refs.lock'),
    ...ownRefs.flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (name.endsWith('.lock') ? join(folder, name) : [])),
    ),
  ];
  for (const lock of locks) {
    // A git that is still at work will remove its own.
    for (let waited = 0; existsSync(lock); waited += 50) {
      const age = Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
      if (Math.max(age, waited) > LOCK_LAPSE_MS) rmSync(lock, { force: true });
      else await sleep(50);
    }
  }
}

/** Forgets a merge or the like that was last touched before that time and never finished. The files stay as they are. */
export async function quitUnfinished(repo: Repo, before: number): Promise<void> {
  for (const [file, command] of Object.entries(UNFINISHED)) {
    const stats = statSync(join(repo.gitDir, file), { throwIfNoEntry: false });
    if (stats && stats.mtimeMs <= before) await git(repo.root, [command, '--quit']);
  }
}

/** Writes these files as the index has them. One that it lacks is passed over. */
export async function checkOutFiles(repo: Repo, paths: readonly string[]): Promise<void> {
  await git(repo.root, ['checkout-index', '--force', '--quiet', '-z', '--stdin'], {
    input: joinNul(paths),
    answers: [1],
  });
}

/** Writes what a commit has under `path` to the same path in another folder. False if it has nothing there. */
export async function copyOut(repo: Repo, commit: string, path: string, folder: string): Promise<boolean> {
  const env = { GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(folder, '.index'), GIT_LITERAL_PATHSPECS: '1' };
  const args = ['restore', `--source=${commit}`, '--', path];
  return (await runGit(repo.root, args, { env, answers: [1, 128] })).exitCode === 0;
}
