import { eventsOf, LEDGER_FILE, readLedger } from '@pan/findings';
import type { Phase, Planning } from '@pan/planning';
import { ledgerKey, reportDigest } from './phase/marks.ts';
import { judgePlanSet } from './phase/plan-set.ts';
import { verdictOf } from './phase/verification.ts';
import type { PhaseStanding, Standing } from './router.ts';

/** What the router needs, from the planning files alone. Only the first open phase's folder is read. */
export function readStanding(planning: Planning): Promise<Standing> {
  return planning.remember('standing', () => standingOfProject(planning));
}

async function standingOfProject(planning: Planning): Promise<Standing> {
  const phases = planning.roadmap()?.phases ?? [];
  const open = phases.find(({ standing, ticked }) => standing === 'open' && !ticked);
  return {
    hasPhases: phases.length > 0,
    betweenMilestones: phases.every(({ standing }) => standing !== 'open'),
    open: open && (await standingOf(planning, planning.phase(open.id))),
  };
}

async function standingOf(planning: Planning, phase: Phase): Promise<PhaseStanding> {
  const live = phase.planFiles.filter(({ superseded }) => !superseded);
  return {
    number: phase.number,
    name: phase.name,
    plans: live.length,
    plansHold: live.length > 0 && judgePlanSet(planning, phase).reasons.length === 0,
    unbuilt: live.filter(({ summary }) => summary === undefined).map(({ id }) => id),
    hasSpecConflict: phase.plans.some(({ summary }) => summary?.value?.blockedBySpecConflict),
    verification: await verificationOf(planning, phase),
  };
}

async function verificationOf(planning: Planning, phase: Phase): Promise<PhaseStanding['verification']> {
  if (!planning.config().workflow.verifier) return 'off';
  if (!phase.verification) return 'missing';
  const verdict = phase.verification.value ? verdictOf(phase.verification.value) : 'unknown';
  if (verdict !== 'human_needed') return verdict;
  // Asked of the planning folder, so that a remembered answer lapses when the ledger changes.
  if (!planning.disk.exists(`${planning.folder}/${LEDGER_FILE}`)) return verdict;
  const approval = eventsOf(await readLedger(planning.dir), 'approval', ledgerKey(phase)).at(-1);
  return approval?.reports === reportDigest(planning, phase) ? 'passed' : verdict;
}
