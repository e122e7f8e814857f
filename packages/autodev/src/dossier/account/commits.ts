import { branchTips, commitsBetween, type DescribedCommit } from '@pan/repo';
import { groupBy } from '@pan/usage';
import type { Project } from '@pan/workflow';
import type { RecordedRun } from '../../record/read.ts';

export interface RunCommits {
  byPhase: Map<string, DescribedCommit[]>;
  /** Commits on the branch that change code and came after the run's last step. */
  later: DescribedCommit[];
  /** The branches on which the run kept work that it could not merge. */
  kept: string[];
}

/** A commit belongs to the phase whose step first had it on the run's branch, whatever its message says. */
export async function commitsOf(
  { repo, isCode }: Project,
  { events, started, units }: RecordedRun,
): Promise<RunCommits> {
  const { base } = events.find((event) => event.type === 'run-started') ?? started;
  const onBranch = units.filter(({ branch }) => !branch);
  const last = onBranch.findLast(({ end_commit }) => end_commit)?.end_commit;
  const commits = await commitsBetween(repo, base, [...(last ? [last] : []), `refs/heads/${started.branch}`]);
  const unclaimed = new Map(commits.map((commit) => [commit.id, commit]));
  const phases = new Map<string, string>();
  for (const { phase, end_commit } of onBranch) {
    const reached = [end_commit ?? ''];
    for (const id of reached) {
      reached.push(...(unclaimed.get(id)?.parents ?? []));
      if (unclaimed.delete(id)) phases.set(id, phase);
    }
  }
  const byPhase = groupBy(commits, ({ id }) => phases.get(id) ?? '');
  const kept = [...(await branchTips(repo, [`${started.branch}-*`])).keys()];
  return { byPhase, kept, later: [...unclaimed.values()].filter(({ paths }) => paths.some(isCode)) };
}
