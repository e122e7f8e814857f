import { eventsOf, readLedger } from '@pan/findings';
import { findBase } from '@pan/gates';
import { attempt, type PhaseListing, parseRoadmap } from '@pan/planning';
import type { Commit, Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { ledgerKey } from '../phase/marks.ts';
import { coreFileAt, isCoreFile } from '../policy.ts';
import { type PhaseFileEvent, phaseFileEvents, touchesCode } from './history.ts';

/**
 * The commit that first added one of the phase's plans, or its parent if it also touches code, and never earlier than
 * the completion of the phase before. Undefined if the phase begins with the repository.
 */
export async function deriveBaseCommit(
  project: Project,
  bench: Workbench,
  phase: PhaseListing,
  events: readonly PhaseFileEvent[],
): Promise<string | undefined> {
  const planned = events.find(({ name }) => name.kind === 'plan')?.commit;
  // Plans that git has never seen leave only the branch to go by.
  const start = !planned
    ? await findBase(project.repo)
    : touchesCode(project, planned)
      ? planned.parents[0]
      : planned.id;
  const phases = project.planning.phases();
  const previous = phases[phases.findIndex(({ id }) => id === phase.id) - 1];
  if (!previous?.ticked) return start;
  if (planned && start && (await isTickedAt(project, bench, previous, start))) return start;

  // With no plan in git, the last completion is a better guess than the branch, even where it is earlier.
  const since = await project.repo.log({ after: planned && start ? [start] : [] });
  const built = events.find(({ name }) => name.kind === 'summary')?.commit.id;
  return (await completionOf(project, bench, previous, since, built)) ?? start;
}

/** The last of these commits whose code is still that of the completed phase. */
async function completionOf(
  project: Project,
  bench: Workbench,
  phase: PhaseListing,
  commits: readonly Commit[],
  nextBuilt: string | undefined,
): Promise<string | undefined> {
  const tick = await firstTick(project, bench, phase, commits);
  const untilTick = tick === -1 ? commits : commits.slice(0, tick + 1);
  let index = await recordedCompletion(project, bench, phase, untilTick);
  if (index === -1) {
    // A phase completes on the code that its reports describe, whenever the tick was committed.
    const reported = phaseFileEvents(project, phase, untilTick).findLast(
      ({ name }) => name.kind === 'summary' || name.kind === 'verification',
    );
    index = reported ? commits.indexOf(reported.commit) : tick;
  }
  const commit = commits[index];
  if (!commit) return undefined;
  // A squash can hold both phases.
  if (commit.id === nextBuilt) return commits[index - 1]?.id;
  const nextCode = commits.findIndex(
    (later, at) => at > index && (later.parents.length > 1 || touchesCode(project, later)),
  );
  return commits[Math.max(index, nextCode === -1 ? tick : Math.min(tick, nextCode - 1))]?.id;
}

async function recordedCompletion(
  project: Project,
  bench: Workbench,
  phase: PhaseListing,
  commits: readonly Commit[],
): Promise<number> {
  const record = eventsOf(await readLedger(project.planning.dir), 'completion', ledgerKey(phase)).at(-1)?.tree;
  if (!record) return -1;
  const at = commits.findIndex(({ id }) => id === record.commit);
  if (Object.keys(record.uncommitted).length === 0) return at;
  // Work that was uncommitted at completion is in one of the next few commits.
  for (const commit of commits
    .slice(at + 1)
    .filter((later) => touchesCode(project, later))
    .slice(0, 10)) {
    if ((await bench.tree(commit.id)).digest(project.isCode) === record.digest) return commits.indexOf(commit);
  }
  return -1;
}

async function firstTick(
  project: Project,
  bench: Workbench,
  phase: PhaseListing,
  commits: readonly Commit[],
): Promise<number> {
  for (const [index, { id, files }] of commits.entries()) {
    if (files.some(({ path }) => isCoreFile(project, path, 'roadmap')) && (await isTickedAt(project, bench, phase, id)))
      return index;
  }
  return -1;
}

async function isTickedAt(project: Project, bench: Workbench, phase: PhaseListing, commit: string): Promise<boolean> {
  const stored = await coreFileAt(project, await bench.tree(commit), 'roadmap');
  const roadmap = stored && attempt(stored.file, () => parseRoadmap(stored.text, stored.file)).value;
  return roadmap?.phases.some(({ id, name, ticked }) => ticked && id === phase.id && name === phase.name) ?? false;
}
