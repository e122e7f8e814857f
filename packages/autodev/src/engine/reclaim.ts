import { branchTips, changedBetween, switchAt, uncommit } from '@pan/repo';
import type { Branch } from './branch.ts';
import { reclaimTrunk, type Trunk } from './trunk.ts';

/** Where the branches stood before a session. */
export interface Tips {
  own: string | null;
  trunk?: Trunk | undefined;
}

interface Session {
  before: Tips;
  /** A name for a branch to keep commits on that would otherwise be lost. */
  spare: string;
  /** The host's last sign of life, after a kill. Infinity if the loop has been there all along. */
  lastAlive: number;
}

export async function readTips({ project, name }: Branch, trunk: string | undefined): Promise<Tips> {
  const tips = await branchTips(project.repo, trunk ? [name, trunk] : [name]);
  const commit = trunk && tips.get(trunk)?.commit;
  return { own: tips.get(name)?.commit ?? null, trunk: trunk && commit ? { name: trunk, commit } : undefined };
}

/** Undoes an agent's leaving or rewinding the branch, and its writing to the default one. No commit is lost. */
export async function reclaim(
  branch: Branch,
  session: Session,
): Promise<{ head: string | undefined; undone: string[]; notices: string[] }> {
  const { repo } = branch.project;
  const { own: start, trunk } = session.before;
  const tips = await branchTips(repo, trunk ? [branch.name, trunk.name] : [branch.name]);
  const own = tips.get(branch.name);
  const undone: string[] = [];
  let head = own?.commit;
  if (start && !(own?.isCurrent && (own.commit === start || (await repo.isAncestor(start, own.commit))))) {
    undone.push(await comeBack(branch, start, own?.commit, session.spare));
    head = await repo.resolve('HEAD');
  }
  if (!trunk) return { head, undone, notices: [] };
  const terms = { spare: `${session.spare}-${trunk.name}`, start, lastAlive: session.lastAlive };
  const now = tips.get(trunk.name);
  const { undone: move, notice } = await reclaimTrunk(repo, trunk, now, terms);
  return { head, undone: move ? [...undone, move] : undone, notices: notice ? [notice] : [] };
}

async function comeBack(branch: Branch, start: string, tip: string | undefined, spare: string): Promise<string> {
  const { repo } = branch.project;
  const [current, head] = await Promise.all([repo.currentBranch(), repo.resolve('HEAD')]);
  const move = current === branch.name ? 'a rewrite of the branch' : `a switch to ${current ?? 'a detached HEAD'}`;
  const sound = tip && (await repo.isAncestor(start, tip)) ? tip : start;
  // Work that builds on the branch is taken along.
  if (head && (await repo.isAncestor(sound, head))) {
    await switchAt(repo, branch.name, head);
    return move;
  }
  await (head ? switchAt(repo, spare, head) : repo.switchBranch(spare));
  await branch.commit('Keep what an agent did off its branch');
  await switchAt(repo, branch.name, sound);
  return `${move}, with its work kept on ${spare}`;
}

/**
 * Takes back an agent's commits, though not their work, if history must not keep what they hold: a file of the user's
 * that `git add -A` swept in, or one of the `forged` files.
 */
export async function expunge(
  branch: Branch,
  { start, head }: { start: string; head: string },
  { planned, forged }: { planned: readonly string[]; forged: readonly string[] },
): Promise<boolean> {
  const { repo } = branch.project;
  const theirs = branch.untouchable(planned);
  const barred = new Set([...theirs, ...forged]);
  if (barred.size === 0 || head === start) return false;
  if (!(await changedBetween(repo, start, head)).some((path) => barred.has(path))) return false;
  await uncommit(repo, start, theirs);
  return true;
}
