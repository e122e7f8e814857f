import { eventsOf, readLedger } from '@pan/findings';
import type { PhaseListing, Planning } from '@pan/planning';
import { ledgerKey, reportDigest } from './phase/marks.ts';
import { judgePlanSet } from './phase/plan-set.ts';
import { verdictOf } from './phase/verification.ts';
import type { PhaseStanding, Standing } from './router.ts';

/** What the router needs, from the planning files alone. Only the first open phase is read in full. */
export async function readStanding(
  planning: Planning,
  phases: readonly PhaseListing[] = planning.phases(),
): Promise<Standing> {
  const open = phases.find(({ ticked }) => !ticked);
  return {
    hasPhases: phases.length > 0 || (planning.roadmap()?.phases.length ?? 0) > 0,
    open: open && (await standingOf(planning, open)),
  };
}

async function standingOf(planning: Planning, listing: PhaseListing): Promise<PhaseStanding> {
  const phase = planning.phase(listing.id);
  const live = phase.planFiles.filter(({ superseded }) => !superseded);
  const report = phase.verification && (phase.verification.value ? verdictOf(phase.verification.value) : 'unknown');
  const approval =
    report === 'human_needed'
      ? eventsOf(await readLedger(planning.dir), 'approval', ledgerKey(phase)).at(-1)
      : undefined;
  return {
    number: phase.number,
    name: phase.name,
    plans: live.length,
    plansHold: live.length > 0 && judgePlanSet(planning, phase).reasons.length === 0,
    unbuilt: live.filter(({ summary }) => summary === undefined).map(({ id }) => id),
    hasSpecConflict: phase.plans.some(({ summary }) => summary?.value?.blockedBySpecConflict),
    verification: !planning.config().workflow.verifier
      ? 'off'
      : approval?.reports === reportDigest(planning, phase)
        ? 'passed'
        : (report ?? 'missing'),
  };
}
