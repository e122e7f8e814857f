import { posix } from 'node:path';
import { type EventOf, eventsOf, type LedgerEvent } from '@pan/findings';
import type { Reason } from '@pan/gates';
import type { Phase, TraceInput } from '@pan/planning';
import type { PhaseReport } from '@pan/workflow';
import { ledgerKey, plansChangedSince } from '@pan/workflow/steps';
import type { Judgement, Records } from './phase.ts';

interface Evidence extends Pick<TraceInput, 'resultOf'> {
  editedPlans: string[];
}

/**
 * How each test that a plan names fared when the gate last ran. The gate refuses for each one that does not pass, so
 * the others did. That holds only for the plans as the gate saw them.
 */
export function evidenceOf(
  { planning, ledger }: Records,
  phase: Phase,
  gate: Judgement | undefined,
  completion: EventOf<'completion'> | undefined,
): Evidence {
  const at = gate?.at ?? completion?.at;
  const seen = at && plansAsOf(at, ledger, ledgerKey(phase));
  if (!seen) return { resultOf: () => undefined, editedPlans: [] };
  const editedPlans = plansChangedSince(planning, phase, seen);
  const judged = phase.plans.filter(({ plan, summary }) => summary && !editedPlans.includes(plan.file));
  const named = new Set(judged.flatMap(({ plan }) => plan.value?.truths.map(({ test }) => test) ?? []));
  const lifted = eventsOf(ledger, 'acceptance', ledgerKey(phase)).flatMap((acceptance) => acceptance.lifted);
  const resultOf: Evidence['resultOf'] = (test) => {
    if (!named.has(test)) return undefined;
    if (gate) return resultIn(gate.report, test);
    return lifted.some((label) => label.startsWith('requirement_untested') && label.endsWith(test))
      ? undefined
      : 'passed';
  };
  return { editedPlans, resultOf };
}

function plansAsOf(at: string, ledger: readonly LedgerEvent[], phase: string): Record<string, string> | undefined {
  return (['plan_check', 'verification', 'approval'] as const)
    .flatMap((type) => eventsOf(ledger, type, phase))
    .filter((event) => event.at <= at)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .at(-1)?.plans;
}

function resultIn({ facts, reasons, accepted }: PhaseReport, test: string): ReturnType<Evidence['resultOf']> {
  const status = facts.requirements?.status;
  if (status !== 'passed' && status !== 'failed') return undefined;
  // The gate names a test from the repository's root, and a plan from the project's.
  const [file = '', ...name] = test.split('::');
  const ending = `/${[posix.normalize(file).replace(/^(\.\.\/)+/, ''), ...name].join('::')}`;
  const isRefused = (reason: Reason): boolean =>
    reason.code === 'requirement_untested' && `/${reason.test}`.endsWith(ending);
  return [...reasons, ...accepted].some(isRefused) ? 'failed' : 'passed';
}
