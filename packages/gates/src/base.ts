import type { Repo } from '@pan/repo';
import { PanError } from '@pan/store';

/**
 * The commit that a change starts from: the merge base with `revision`. The default is the default branch or, on that
 * branch, its upstream, or else HEAD. Undefined before the first commit.
 */
export async function findBase(repo: Repo, revision?: string): Promise<string | undefined> {
  if (revision !== undefined) {
    // Git would take a tag of the same name, and anybody can make one.
    const [branch, named] = await Promise.all([repo.resolve(`refs/heads/${revision}`), repo.resolve(revision)]);
    const commit = named && (branch ?? named);
    if (commit) return mergeBaseWith(repo, revision, [commit]);
    throw new PanError('unknown_base', `"${revision}" names no commit in this repository.`, {
      fix: repo.isShallow ? DEEPEN : 'Pass a branch, a tag or a commit id as --base.',
    });
  }
  const [head, branch, trunk] = await Promise.all([repo.resolve('HEAD'), repo.currentBranch(), repo.defaultBranch()]);
  if (!head) return undefined;
  if (trunk && trunk.name !== branch) return mergeBaseWith(repo, trunk.name, trunk.refs);
  const upstream = await repo.resolve('@{upstream}');
  return upstream ? mergeBaseWith(repo, 'its upstream', [upstream]) : head;
}

const DEEPEN =
  'This clone is shallow. Fetch its history with `git fetch --unshallow` (in GitHub Actions, `fetch-depth: 0`).';

async function mergeBaseWith(repo: Repo, name: string, revisions: string[]): Promise<string> {
  const base = await repo.mergeBase('HEAD', ...revisions);
  if (base) return base;
  throw new PanError('unknown_base', `HEAD shares no history with ${name}.`, {
    fix: repo.isShallow ? DEEPEN : 'Pass a commit of this branch as --base.',
  });
}
