import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { git, runGit } from './git.ts';
import { mergeCommits } from './refs.ts';
import type { Repo } from './repo.ts';
import { addWorktree, deleteWorktree } from './worktrees.ts';

export interface NewCommit {
  /** A tree, or the commit whose tree to take. */
  tree: string;
  parents: readonly string[];
  message: string;
}

/** Writes a commit that no branch has yet. It is signed if the user's commits are. */
export async function writeCommit(repo: Repo, { tree, parents, message }: NewCommit): Promise<string> {
  const signs = await git(repo.root, ['config', '--type=bool', '--default=false', 'commit.gpgSign']);
  const flags = [...parents.flatMap((parent) => ['-p', parent]), ...(signs === 'true' ? ['--gpg-sign'] : [])];
  return git(repo.root, ['commit-tree', ...flags, `${tree}^{tree}`], { input: `${message}\n` });
}

export function subjectOf(repo: Repo, commit: string): Promise<string> {
  return git(repo.root, ['log', '-1', '--no-show-signature', '--format=%s', commit, '--']);
}

/** `tip` with the change from `before` to `after` undone, as a commit that no branch has. */
export async function undoChange(
  repo: Repo,
  tip: string,
  before: string,
  after: string,
): ReturnType<typeof mergeCommits> {
  const undone = await git(repo.root, ['commit-tree', '-m', 'Undo', '-p', after, `${before}^{tree}`]);
  return mergeCommits(repo, 'Undo', tip, undone);
}

/** Gives `work` a commit's files in a temporary folder that shares the repository's history. */
export async function withCheckout<T>(repo: Repo, commit: string, work: (checkout: Repo) => Promise<T>): Promise<T> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'pan-')));
  const path = join(folder, basename(repo.root));
  try {
    return await work(await addWorktree(repo, path, commit, { detach: true }));
  } finally {
    await deleteWorktree(repo, path);
    await rm(folder, { recursive: true, force: true });
  }
}

/** The checkout's tree, with these files as they stand on disk. */
export async function treeWith(checkout: Repo, paths: readonly string[]): Promise<string> {
  await git(checkout.root, ['update-index', '--add', '--remove', '--', ...paths]);
  return git(checkout.root, ['write-tree']);
}

export async function isTagName(repo: Repo, name: string): Promise<boolean> {
  const { exitCode } = await runGit(repo.root, ['check-ref-format', `refs/tags/${name}`], { answers: [1] });
  return exitCode === 0 && !name.startsWith('-');
}

/** An annotated tag. Git refuses to move one that exists. */
export async function createTag(repo: Repo, name: string, commit: string, message: string): Promise<void> {
  await git(repo.root, ['tag', '--annotate', '--file=-', '--', name, commit], { input: `${message}\n` });
}

/** The newest tag that leads to the commit. */
export async function latestTag(repo: Repo, commit: string): Promise<string | undefined> {
  return (await git(repo.root, ['describe', '--tags', '--abbrev=0', commit], { answers: [128] })) || undefined;
}

export async function deleteTag(repo: Repo, name: string): Promise<void> {
  await git(repo.root, ['update-ref', '-d', `refs/tags/${name}`]);
}
