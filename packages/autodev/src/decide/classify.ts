import type { Session } from '@pan/adapters/session';
import type { Reason } from '@pan/gates';
import type { FailureClass } from '../record/unit.ts';

const ABSENT =
  /command not found|: not found|is not recognized as|Cannot find package|ECONNREFUSED|ENOSPC|No module named/;

const has =
  (...codes: string[]) =>
  ({ code }: Reason): boolean =>
    codes.includes(code);
const isTestRun = has('tests_failed', 'tests_not_run', 'ci_failed');

/** The first class that any of a refusal's reasons has is the refusal's. */
const OF_WORK: [FailureClass, (reason: Reason) => boolean][] = [
  ['integrity', has('test_integrity', 'red_not_proven', 'stub_found')],
  ['scope', has('policy_changed', 'scope_exceeded')],
  ['merge_conflict', has('merge_conflict')],
  ['missing_environment', (reason) => isTestRun(reason) && ABSENT.test(reason.detail ?? '')],
  ['compile', (reason) => isTestRun(reason) && /does not (compile|load),/.test(reason.message)],
  ['timeout', ({ code, fix }) => code === 'tests_not_run' && fix.includes('test_timeout')],
  ['assertion', has('tests_failed', 'behaviour_changed', 'ci_failed')],
];

export function classifyRefusal(reasons: readonly Reason[]): FailureClass {
  if (reasons.every(has('approval_missing'))) return 'approval';
  if (reasons.every(has('approval_missing', 'verification_missing', 'verification_stale'))) return 'unverified';
  return OF_WORK.find(([, matches]) => reasons.some(matches))?.[0] ?? 'incomplete';
}

const OF_HOST: [FailureClass, RegExp][] = [
  ['budget', /budget_exhausted|error_max_budget/],
  ['host_failure', /\b40[0-4]\b|unauthori[sz]ed|authenticat|api.key|log ?in\b|credit balance|printed more than/i],
  ['host_outage', /\b5\d\d\b|overloaded|high demand|connection|disconnected|ECONNRESET|ETIMEDOUT|ENOTFOUND/i],
];

/** For a session that did not run to its end. Only the host's own error is read, never what an agent said. */
export function classifyHostFailure({
  timedOut,
  stopped,
  rateLimit,
  error = '',
}: Pick<Session, 'timedOut' | 'stopped' | 'rateLimit' | 'error'>): FailureClass {
  if (timedOut) return 'host_timeout';
  if (stopped) return 'budget';
  if (rateLimit) return 'rate_limit';
  return OF_HOST.find(([, pattern]) => pattern.test(error))?.[0] ?? 'host_crash';
}
