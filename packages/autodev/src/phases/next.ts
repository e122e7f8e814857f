import { count } from '@pan/page/words';
import { nextStep, type PhaseStanding, type Standing } from '@pan/workflow';
import { type Decision, type History, run, stop } from '../decide/decision.ts';
import { escalationAfter, POLICIES, remedyFor } from '../decide/policies.ts';
import type { FailureClass, Unit } from '../record/unit.ts';
import { nextBuild, pendingMerge, untilDelivered } from './next-build.ts';
import type { Pending } from './schedule.ts';

export const PHASES = 'phases';

/** Where the roadmap stands. */
export interface PhaseWork {
  standing: Standing;
  /** The last phase that was asked for, once it and all before it are complete. */
  reached?: string | undefined;
  /** The open phase's plans that have no summary, in wave order. */
  pending: Pending[];
  /** The first of its plans whose executor found that it contradicts a test. */
  conflict?: { plan: string; summary: string } | undefined;
  /** Whether the phase is small enough for one session. */
  lean: boolean;
  /** How many plans may be built at once. */
  width: number;
  branch: string;
  ci: boolean;
  max_rounds?: number | undefined;
}

/** The next step through the roadmap. Pure. */
export function nextForPhases(work: PhaseWork, history: History): Decision {
  const cut = history.recent.at(-1);
  // The roadmap may have its tick while the state and the commit are still to come.
  if (cut?.step === 'gate' && cut.failure === 'interrupted' && cut.phase !== work.standing.open?.number)
    return run({ phase: cut.phase, step: 'gate' });
  if (work.reached) return stop('complete', `Phase ${work.reached} is complete, which is as far as you asked.`);

  const { action, reason, command, needs_person } = nextStep(work.standing);
  const { open, hasPhases } = work.standing;
  if (!open) return stop(hasPhases ? 'complete' : 'needs_human', reason);
  const phase = open.number;
  const inPhase = (units: readonly Unit[]): Unit[] => units.filter((unit) => unit.phase === phase);
  const own = { all: inPhase(history.all), recent: inPhase(history.recent) };

  if (action === 'resolve-conflict') return stop('spec_conflict', work.conflict ? howToResolve(work.conflict) : reason);
  if (action === 'plan') return untilDelivered([{ phase, step: 'plan' }], own.recent, reason);
  if (work.pending.length > 0) return pendingMerge(phase, work, own) ?? nextBuild(phase, work, own);
  if (needs_person && action !== 'approve') return stop('needs_human', `${reason} Next: \`${command}\`.`);
  return judge(open, work, own.recent, action === 'verify');
}

/** For a phase whose plans are all built. */
function judge(
  open: PhaseStanding,
  { ci, max_rounds }: PhaseWork,
  units: readonly Unit[],
  isUnverified: boolean,
): Decision {
  const phase = open.number;
  const last = units.findLast(({ step, ok, failure }) => ok || (isJudge(step) && failure !== 'interrupted'));
  const gate = run({ phase, step: 'gate', ...(ci && { judgeOnly: true }) });
  if (last && !last.ok) return afterRefusal(open, last, units, max_rounds);
  if (last?.step === 'ci') return run({ phase, step: 'gate' });
  if (last?.step === 'gate' && ci) return run({ phase, step: 'ci' });
  if (last?.step === 'verify' || open.verification === 'off') return gate;
  const isBuiltSince = last?.step === 'execute' || last?.step === 'merge';
  return isBuiltSince || isUnverified ? run({ phase, step: 'verify' }) : gate;
}

function afterRefusal(
  { number: phase, verification }: PhaseStanding,
  last: Unit,
  units: readonly Unit[],
  rounds: number | undefined,
): Decision {
  const { reasons = [], step, failure = 'incomplete' } = last;
  const failures = units.flatMap((unit): FailureClass[] =>
    unit.step === step && !unit.ok && unit.failure && unit.failure !== 'interrupted' ? [unit.failure] : [],
  );
  const remedy = remedyFor(failure, failures.length, rounds);
  if (!remedy || remedy === 'quarantine') return stop(POLICIES[failure].otherwise, whyStuck(last, failures.length));
  // A report with no known status is the verifier's to mend, whatever its code.
  const isVerifiers = verification === 'unknown' && reasons.every(({ code }) => code.startsWith('verification_'));
  if (remedy === 'verify' || isVerifiers) return run({ phase, step: 'verify', reasons });
  return run({ phase, step: 'execute', reasons, escalation: escalationAfter(failures) });
}

function whyStuck({ phase, step, failure, reasons }: Unit, refusals: number): string {
  if (failure === 'approval')
    return `Phase ${phase} needs a person: check what its verification lists, then run \`pan phase approve ${phase}\`.`;
  if (failure === 'users_file')
    return `The gate refuses ${reasons?.[0]?.file}, an uncommitted file of yours. Mend it, ignore it or move it.`;
  if (failure === 'missing_environment' || failure === 'unchecked')
    return `Phase ${phase} needs something that no agent can provide. ${reasons?.[0]?.message}`;
  return `Phase ${phase} was refused ${count(refusals, 'time')} by ${step === 'ci' ? 'CI' : 'the gate'}.`;
}

function howToResolve({ plan, summary }: NonNullable<PhaseWork['conflict']>): string {
  return (
    `Plan ${plan} and a test cannot both hold, as ${summary} explains. Change the plan or the test. ` +
    'Then delete that summary to have the plan built again, or change its `status` if the work is done, and run this again.'
  );
}

function isJudge(step: Unit['step']): boolean {
  return step === 'gate' || step === 'ci';
}
