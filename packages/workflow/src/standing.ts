import { blocks, eventsOf, LEDGER_FILE, type LedgerEvent, readLedger } from '@pan/findings';
import { attempt, GAP_STAGES, type Phase, type Planning, uatGaps } from '@pan/planning';
import { findingsOfPhase } from './findings/of-phase.ts';
import { ledgerKey, plansChangedSince, reportDigest } from './phase/marks.ts';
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
  // Asked of the planning folder, so that a remembered answer lapses when the ledger changes.
  const ledger = planning.disk.exists(`${planning.folder}/${LEDGER_FILE}`) ? await readLedger(planning.dir) : [];
  // An acceptance test that cannot be read is for the gate to refuse.
  const gaps = attempt(planning.folder, () => uatGaps(planning, phase)).value ?? [];
  const verification = verificationOf(planning, phase, ledger);
  const record = eventsOf(ledger, 'verification', ledgerKey(phase)).at(-1);
  const isRecorded = record && verification !== 'off' && verification !== 'missing';
  return {
    number: phase.number,
    name: phase.name,
    plans: live.length,
    plansHold: live.length > 0 && judgePlanSet(planning, phase).reasons.length === 0,
    unbuilt: live.filter(({ summary }) => summary === undefined).map(({ id }) => id),
    hasSpecConflict: phase.plans.some(({ summary }) => summary?.value?.blockedBySpecConflict),
    refusedFor: phase.plans.some(({ summary }) => summary?.error) ? ['summary_missing'] : undefined,
    verification,
    verified: isRecorded ? { tree: record.tree, codes: record.lowered?.by ?? [] } : undefined,
    blockedBy: findingsOfPhase(planning, phase, ledger)
      .filter(blocks)
      .flatMap(({ agents }) => agents),
    uat: GAP_STAGES.find((stage) => gaps.some((gap) => gap.stage === stage)),
  };
}

function verificationOf(
  planning: Planning,
  phase: Phase,
  ledger: readonly LedgerEvent[],
): PhaseStanding['verification'] {
  if (!planning.config().workflow.verifier) return 'off';
  if (!phase.verification) return 'missing';
  const verdict = phase.verification.value ? verdictOf(phase.verification.value) : 'unknown';
  const recorded = eventsOf(ledger, 'verification', ledgerKey(phase)).at(-1);
  if (recorded && plansChangedSince(planning, phase, recorded.plans).length > 0) return 'missing';
  if (verdict !== 'human_needed') return verdict;
  const approval = eventsOf(ledger, 'approval', ledgerKey(phase)).at(-1);
  return approval?.reports === reportDigest(planning, phase) ? 'passed' : verdict;
}
