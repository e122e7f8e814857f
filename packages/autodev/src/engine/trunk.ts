import { type BranchTip, type Move, movesOf, type Repo, setBranch } from '@pan/repo';

export interface Trunk {
  name: string;
  commit: string;
}

/**
 * Takes an agent's moves off the default branch, and no one else's. After a kill it only names them.
 * Commits that would be lost go to the branch `spare`.
 */
export async function reclaimTrunk(
  repo: Repo,
  before: Trunk,
  now: BranchTip | undefined,
  { spare, start, lastAlive }: { spare: string; start: string | null; lastAlive: number },
): Promise<{ undone?: string; notice?: string }> {
  const { name } = before;
  if (now?.commit === before.commit) return {};
  const due = now ? await beforeAgentsMoves(repo, before, start, lastAlive) : before.commit;
  if (!due) return {};
  if (now && (await repo.resolve(`refs/remotes/origin/${name}`)) === now.commit) return {};
  if (lastAlive !== Infinity || (now?.checkedOutIn && !now.isCurrent)) {
    const was = before.commit.slice(0, 7);
    return {
      notice: `The branch ${name} was at ${was}, and has been changed from the loop's working tree. See that it holds no agent's commit.`,
    };
  }
  const isLoose = now && !(await repo.isAncestor(now.commit, 'HEAD'));
  if (isLoose) await setBranch(repo, spare, now.commit);
  await setBranch(repo, name, due);
  return { undone: `a change to the branch ${name}${isLoose ? `, kept on ${spare}` : ''}` };
}

/** Where the branch stood before the last moves that git's logs trace to this working tree, if there are any. */
async function beforeAgentsMoves(
  repo: Repo,
  before: Trunk,
  start: string | null,
  lastAlive: number,
): Promise<string | undefined> {
  const [moves, here] = await Promise.all([movesOf(repo, `refs/heads/${before.name}`), movesOf(repo, 'HEAD')]);
  // Git logs a move twice if the branch is checked out here.
  const isMadeHere = (move: Move): boolean =>
    here.some(({ commit, second, how }) => commit === move.commit && second === move.second && how === move.how);
  const isPointedHere = (move: Move): boolean =>
    /^(branch:|push$|$)/.test(move.how) &&
    (move.commit === start || here.some(({ commit, how }) => commit === move.commit && how.startsWith('commit')));
  const inTime = moves.filter(({ second }) => second * 1000 <= lastAlive);
  const found = inTime.findIndex((move) => move.commit === before.commit || !(isMadeHere(move) || isPointedHere(move)));
  return found > 0 ? inTime[found]?.commit : undefined;
}
