import { posix } from 'node:path';
import { eventsOf, type LedgerEvent } from '@pan/findings';
import { coversPath } from '@pan/gates';
import type { Phase } from '@pan/planning';
import type { Project } from '../open.ts';
import { ledgerKey } from '../phase/marks.ts';

/** The phases that a branch built, by the paths that it changed. One that it only planned is not among them. */
export function phasesByFiles(branch: Project, changed: readonly string[]): Phase[] {
  const { planning } = branch;
  const folders = new Set(changed.filter((path) => !branch.isCode(path)).map((path) => posix.dirname(path)));
  const touched = [...folders].flatMap((folder) => {
    const listing = planning.findPhase(posix.basename(folder));
    return listing?.directory && branch.inRepo(listing.directory) === folder ? planning.phase(listing.id) : [];
  });
  const isChanged = new Set(changed);
  const summarised = touched.filter(({ planFiles }) =>
    planFiles.some(({ summary }) => summary && isChanged.has(branch.inRepo(summary))),
  );
  return summarised.length > 0 ? summarised : touched.filter((phase) => isBegun(branch, phase, changed));
}

/** The same where git ignores the planning folder: those completed since `fork`, and one with a summary that is begun. */
export async function phasesByLedger(
  branch: Project,
  changed: readonly string[],
  ledger: readonly LedgerEvent[],
  fork: string,
): Promise<Phase[]> {
  const { planning, repo } = branch;
  const own = new Set((await repo.log({ after: [fork] })).map(({ id }) => id));
  const phases = (planning.roadmap()?.phases ?? []).map(({ id }) => planning.phase(id));
  return phases.filter((phase) => {
    const commit = eventsOf(ledger, 'completion', ledgerKey(phase)).at(-1)?.tree.commit;
    return commit ? own.has(commit) : phase.plans.some(({ summary }) => summary) && isBegun(branch, phase, changed);
  });
}

function isBegun(branch: Project, { ticked, plans }: Phase, changed: readonly string[]): boolean {
  const listed = plans.flatMap(({ plan }) => plan.value?.filesModified ?? []).map((path) => branch.inRepo(path));
  return !ticked && listed.some((pattern) => changed.some((path) => coversPath(pattern, path)));
}
