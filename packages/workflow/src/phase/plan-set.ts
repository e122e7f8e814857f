import { appendToLedger, eventsOf, type LedgerEvent, readLedger } from '@pan/findings';
import { type Outcome, outcomeOf, type Reason } from '@pan/gates/reporting';
import { count } from '@pan/page/words';
import {
  attempt,
  checkPlanSet,
  type Phase,
  type PhaseListing,
  type Planning,
  type Problem,
  planSetOf,
} from '@pan/planning';
import { ledgerKey, planDigests, plansChangedSince } from './marks.ts';

const CODE = 'plan_set_invalid';

type PlanSetOutcome = Required<Omit<Outcome, 'accepted'>>;

/** The checks on a phase's plans as a set. Paths are relative to the project. */
export function judgePlanSet(planning: Planning, phase: Phase): PlanSetOutcome {
  const set = attempt(planning.folder, () => planSetOf(planning, phase));
  const problems = set.value && phase.plans.length > 0 ? checkPlanSet(set.value) : [];
  // A verify command that cannot fail misleads whoever builds the plan. Once it is built, the gate's own run counts.
  const unbuilt = new Set(phase.planFiles.filter(({ summary }) => !summary).map(({ file }) => file));
  const refuses = ({ severity, code, file }: Problem): boolean =>
    severity === 'error' || (code === 'verify_cannot_fail' && unbuilt.has(file));
  const reasonOf = ({ severity: _, ...problem }: Problem): Reason => problem;
  const errors = [set.error, ...phase.plans.map(({ plan }) => plan.error)].filter((error) => error !== undefined);
  // Checks on the rest of the set would only blame it for what the unreadable file holds.
  const reasons: Reason[] =
    errors.length > 0
      ? errors.map(({ message, fix, file, line }) => ({ code: CODE, message, fix, file, line }))
      : problems.filter(refuses).map((problem) => ({ ...reasonOf(problem), code: CODE, rule: problem.code }));
  if (phase.planFiles.every(({ superseded }) => superseded)) {
    const fix = `Plan it, with the plan-phase command for phase ${phase.number}.`;
    reasons.push({
      code: CODE,
      message: `Phase ${phase.number} has no plan.`,
      fix,
      file: planning.file('roadmap'),
      line: phase.entry?.line,
    });
  }
  const evidence = {
    passed: `${count(phase.plans.length, 'plan')} for ${count(set.value?.requirements.length ?? 0, 'requirement')}, with no gap, cycle or overlap.`,
    failed: `${count(reasons.length, 'fault')} in the plans.`,
  };
  return {
    fact: outcomeOf(evidence, { reasons }).fact,
    reasons,
    warnings: problems.filter((problem) => !refuses(problem)).map(reasonOf),
  };
}

/** Plans that changed after they were last checked. Undefined if they never were. */
export function changedSinceChecked(
  planning: Planning,
  phase: PhaseListing,
  ledger: readonly LedgerEvent[],
): string[] | undefined {
  const record = eventsOf(ledger, 'plan_check', ledgerKey(phase)).at(-1);
  return record && plansChangedSince(planning, phase, record.plans);
}

export function staleCheck(phase: PhaseListing, changed: string[] | undefined): Reason {
  return {
    code: 'plan_check_stale',
    message: changed ? 'The plans changed after they were checked.' : 'The plans were never checked before the work.',
    detail: changed?.join('\n'),
    fix: `Run \`pan verify plan-set ${phase.number}\`.`,
  };
}

/** Checks the plans and, if they hold, records which versions passed. */
export async function verifyPlanSet(planning: Planning, name: string): Promise<PlanSetOutcome> {
  const phase = planning.phase(name);
  const outcome = judgePlanSet(planning, phase);
  const isRecorded = changedSinceChecked(planning, phase, await readLedger(planning.dir))?.length === 0;
  if (outcome.reasons.length === 0 && !isRecorded) {
    await appendToLedger(planning.dir, [
      { type: 'plan_check', phase: ledgerKey(phase), plans: planDigests(planning, phase) },
    ]);
  }
  return outcome;
}
