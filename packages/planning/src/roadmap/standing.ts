import { comparePhaseIds, isBacklogId } from '../phase-id.ts';
import type { Entry } from './entries.ts';
import type { Layout } from './scopes.ts';
import type { Milestone, RoadmapPhase } from './types.ts';

export function standingOf(
  entry: Entry,
  ticked: boolean,
  layout: Layout,
): Pick<RoadmapPhase, 'standing' | 'ticked' | 'milestone'> {
  const [{ id, scope }] = entry;
  const ranged = milestoneByRange(id, layout);
  const tabled = entry.find((mention) => mention.milestone)?.scope.version;
  const milestone = tabled ?? entry.find((mention) => mention.scope.version)?.scope.version ?? ranged;
  if (isBacklogId(id) || scope.backlog) return { standing: 'backlog', ticked, milestone };

  const shipped = { standing: 'shipped', ticked: true, milestone } as const;
  if (entry.some((mention) => mention.scope.folded && mention.scope.shipped)) return shipped;
  const underShipped = !tabled && entry.some((mention) => mention.scope.shipped);
  if (!underShipped && layout.milestones.get(milestone ?? '')?.status !== 'shipped')
    return { standing: 'open', ticked, milestone };

  // A phase that was appended under a shipped milestone's heading is not part of what shipped.
  const hasRange = layout.ranges.some(({ version }) => version === milestone);
  const unticked = !ticked && entry.some(({ kind }) => kind === 'item');
  const appended = hasRange ? ranged !== milestone || unticked : !ticked;
  return appended ? { standing: 'open', ticked } : shipped;
}

function milestoneByRange(id: string, { ranges }: Layout): string | undefined {
  const within = ranges.filter(
    ({ from, to }) => comparePhaseIds(from, id) <= 0 && (comparePhaseIds(id, to) <= 0 || id.startsWith(`${to}.`)),
  );
  return within.at(-1)?.version;
}

export function openMilestone(phases: readonly RoadmapPhase[], { milestones }: Layout): Milestone | undefined {
  const unshipped = [...milestones.values()].filter(({ status }) => status !== 'shipped');
  const open = phases.filter(({ standing }) => standing === 'open');
  const of = (phase: RoadmapPhase | undefined): Milestone | undefined =>
    unshipped.find(({ version }) => version === phase?.milestone);
  const unplanned = open.filter((phase) => of(phase)?.status !== 'planned');
  return (
    unshipped.find(({ status }) => status === 'current') ??
    of(unplanned.find(({ ticked }) => !ticked) ?? unplanned.at(-1) ?? open[0]) ??
    unshipped.find(({ status }) => status === undefined)
  );
}
