import type { Reason } from '@pan/gates';
import { nextStep, type Standing } from '@pan/workflow';
import { type AgentStep, type StopReason, spentOn, type Unit } from './units.ts';

const MAX_ATTEMPTS = 3;

export type Decision =
  | { do: 'stop'; reason: StopReason; message: string }
  | { do: 'gate'; phase: string }
  /** `refusal` is what the agent has to mend. */
  | { do: AgentStep; phase: string; refusal?: Reason[] };

const VERIFIERS_TO_MEND = new Set(['verification_missing', 'verification_stale']);

/** What the loop does next. Pure: no model, no clock and no disk. */
export function decide(standing: Standing, units: readonly Unit[], maxUsd: number): Decision {
  const decision = decideWork(standing, units);
  const isPaid = decision.do !== 'stop' && decision.do !== 'gate';
  return isPaid && spentOn(units) >= maxUsd
    ? stop('budget_usd', `The run has spent $${spentOn(units).toFixed(2)} of $${maxUsd}.`)
    : decision;
}

function decideWork(standing: Standing, units: readonly Unit[]): Decision {
  const { action, reason } = nextStep(standing);
  if (!standing.open) return stop(action === 'milestone-done' ? 'complete' : 'needs_human', reason);
  const { number: phase, unbuilt, verification } = standing.open;
  const own = units.filter((unit) => unit.phase === phase);
  const runsOf = (step: Unit['step']): number => own.filter((unit) => unit.step === step).length;
  const last = own.at(-1);

  if (last && last.step !== 'gate' && !last.ok) {
    return last.timed_out
      ? stop('timeout', `The ${last.step} step of phase ${phase} ran out of time.`)
      : stop('host_error', last.said ?? 'The host failed.');
  }
  if (action === 'resolve-conflict') return stop('spec_conflict', reason);
  if (action === 'plan') {
    return runsOf('plan') < MAX_ATTEMPTS
      ? { do: 'plan', phase }
      : stop('no_progress', `${reason} The planner has had ${MAX_ATTEMPTS} attempts.`);
  }
  if (last?.step === 'gate') return afterRefusal(phase, last.reasons ?? [], runsOf('gate'), verification);
  // There is nothing to verify in an unbuilt phase, and the gate says what is missing.
  if (last?.step === 'execute') return { do: unbuilt.length > 0 || verification === 'off' ? 'gate' : 'verify', phase };
  if (last?.step === 'verify') return { do: 'gate', phase };
  return { do: action === 'execute' || action === 'verify' ? action : 'gate', phase };
}

function afterRefusal(phase: string, refusal: Reason[], refusals: number, verification: string): Decision {
  if (refusal.every(({ code }) => code === 'approval_missing')) {
    return stop(
      'needs_human',
      `Phase ${phase} needs a person: check what its verification lists, then run \`pan phase approve ${phase}\`.`,
    );
  }
  if (refusals >= MAX_ATTEMPTS) return stop('breaker', `The gate refused phase ${phase} ${refusals} times.`);
  const isVerifiers = ({ code }: Reason): boolean =>
    VERIFIERS_TO_MEND.has(code) ||
    code === 'approval_missing' ||
    (code === 'verification_failed' && verification === 'unknown');
  return { do: refusal.every(isVerifiers) ? 'verify' : 'execute', phase, refusal };
}

function stop(reason: StopReason, message: string): Decision {
  return { do: 'stop', reason, message };
}
