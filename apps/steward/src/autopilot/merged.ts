import { changedBetween, commitsSaying, type Repo, undoChange } from '@pan/repo';

// A trailer outlasts a merge, a squash, a rebase and the deletion of the branch.
const TRAILER = 'Steward-Branch: ';
const NAMED = new RegExp(`^\\s*${TRAILER}(bot/([\\w-]+)/[\\w-]+)\\s*$`, 'gm');

export interface Merged {
  branch: string;
  lane: string;
  /** In epoch milliseconds. */
  at: number;
  isReverted: boolean;
}

export function messageFor(branch: string, subject: string, ...paragraphs: string[]): string {
  return [subject, ...paragraphs.map((text) => text.replace(/\s+/g, ' ')), TRAILER + branch].join('\n\n');
}

/** Only finished work is given the trailer. */
export async function isProposed(repo: Repo, branch: string): Promise<boolean> {
  return (await commitsSaying(repo, `refs/heads/${branch}`, TRAILER + branch)).length > 0;
}

/** The steward's work on the default branch, oldest first. */
export async function mergedWork(repo: Repo, trunk: string): Promise<Merged[]> {
  const work = new Map<string, Merged>();
  for (const { id, at, message } of await commitsSaying(repo, trunk, TRAILER)) {
    for (const [, branch = '', lane = ''] of message.matchAll(NAMED)) {
      if (work.get(branch)?.isReverted === false) continue;
      work.set(branch, { branch, lane, at, isReverted: await isReverted(repo, trunk, id) });
    }
  }
  return [...work.values()];
}

/** Work is reverted if undoing it would change nothing, whatever took it out. Only past a conflict do messages count. */
async function isReverted(repo: Repo, trunk: string, commit: string): Promise<boolean> {
  const parent = await repo.resolve(`${commit}^`);
  // A shallow clone cannot show that the work stands.
  if (!parent) return true;
  const undone = await undoChange(repo, trunk, parent, commit);
  if ('commit' in undone) return (await changedBetween(repo, trunk, undone.commit)).length === 0;
  return (await commitsSaying(repo, trunk, `This reverts commit ${commit}`)).length > 0;
}
