import type { StopReason } from '../record/events.ts';
import type { FailureClass } from '../record/unit.ts';

export type Remedy =
  /** A fresh session on the same model, which is told what was wrong. */
  | 'retry'
  /** The same, on a model one tier up. */
  | 'escalate'
  /** The plan is built anew, on top of what has been merged. */
  | 'restart'
  /** Only the verifier runs again. */
  | 'verify'
  /** The work goes through, and the test is named to a person. */
  | 'quarantine'
  /** A retry after a pause: until the time that the host gave, or else for this long. */
  | { waitSeconds: number };

export interface Policy {
  /** What the first failure gets, the second, and so on. */
  remedies: readonly Remedy[];
  /** Why the loop stops when they are used up. */
  otherwise: StopReason;
}

const pauses = (...seconds: number[]): Remedy[] => seconds.map((waitSeconds) => ({ waitSeconds }));

/** Cheap fresh tries come before dear ones. What no agent can mend goes to a person at once. */
export const POLICIES: Readonly<Record<FailureClass, Policy>> = {
  compile: { remedies: ['retry', 'escalate'], otherwise: 'breaker' },
  assertion: { remedies: ['retry', 'escalate'], otherwise: 'breaker' },
  timeout: { remedies: ['retry', 'escalate'], otherwise: 'breaker' },
  scope: { remedies: ['retry', 'escalate'], otherwise: 'breaker' },
  incomplete: { remedies: ['retry', 'escalate'], otherwise: 'breaker' },
  integrity: { remedies: ['escalate', 'escalate'], otherwise: 'breaker' },
  unverified: { remedies: ['verify', 'verify'], otherwise: 'breaker' },
  flake: { remedies: ['quarantine'], otherwise: 'breaker' },
  merge_conflict: { remedies: ['restart'], otherwise: 'breaker' },
  missing_environment: { remedies: ['retry'], otherwise: 'needs_human' },
  approval: { remedies: [], otherwise: 'needs_human' },
  unchecked: { remedies: [], otherwise: 'needs_human' },
  users_file: { remedies: [], otherwise: 'needs_human' },
  undelivered: { remedies: ['retry', 'escalate'], otherwise: 'no_progress' },

  // A session that shared the cap with others may find that they have left some.
  budget: { remedies: ['retry'], otherwise: 'budget_usd' },
  rate_limit: { remedies: pauses(15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 3600), otherwise: 'host_error' },
  // Hosts have already retried for minutes by the time that they give up.
  host_outage: { remedies: pauses(2, 10), otherwise: 'host_error' },
  host_crash: { remedies: ['retry'], otherwise: 'host_error' },
  host_failure: { remedies: [], otherwise: 'host_error' },
  host_timeout: { remedies: [], otherwise: 'timeout' },
  interrupted: { remedies: ['retry'], otherwise: 'aborted' },
};

/**
 * `count` is this failure's place in a row of them, from 1. Undefined if the loop has to stop.
 * `rounds` is the failure at which the breaker trips, if a person chose that. The last remedy is repeated until then.
 */
export function remedyFor(failure: FailureClass, count: number, rounds?: number): Remedy | undefined {
  const { remedies, otherwise } = POLICIES[failure];
  if (rounds === undefined || otherwise !== 'breaker') return remedies[count - 1];
  return count < rounds ? (remedies[count - 1] ?? remedies.at(-1)) : undefined;
}

/** How many tiers up a row of failures has led. */
export function escalationAfter(failures: readonly FailureClass[]): number {
  return failures.filter((failure, index) => remedyFor(failure, index + 1) === 'escalate').length;
}
