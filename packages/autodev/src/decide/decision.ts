import type { Reason } from '@pan/gates';
import type { StopReason } from '../record/events.ts';
import type { Step, Unit } from '../record/unit.ts';

/** A unit to be. Plain data. */
export interface Job {
  phase: string;
  step: Step;
  plan?: string;
  /** For a session that builds a whole phase: the plans that have no summary yet. */
  unbuilt?: string[];
  /** The branch of a worktree to do it in. */
  branch?: string;
  /** What was wrong with the attempt before. */
  reasons?: Reason[];
  /** How many tiers above its usual model the agent works. */
  escalation?: number;
  /** A branch that holds an earlier attempt, which could not be merged. */
  unmerged?: string;
  /** For a merge: what to merge, in order. */
  built?: { plan: string; branch: string; commit: string }[];
  /** For the gate: judge, but leave the phase open, since CI has yet to agree. */
  judgeOnly?: true;
}

export type Decision =
  | { do: 'stop'; reason: StopReason; message: string }
  | { do: 'wait'; until: string; why: string }
  /** Side by side. Several jobs are always sessions, each with a branch. */
  | { do: 'run'; jobs: Job[] };

export interface Limits {
  max_usd: number;
  max_usd_day: number;
  /** Whether a person named either cap. Such a cap is not kept by guessing a price. */
  cap_is_chosen: boolean;
  max_units: number;
  max_hours: number;
  /** Seconds. */
  unit_timeout: number;
}

/** All that a decision depends on beside the units, as it stood then. */
export interface Seen<Work = unknown> {
  work: Work;
  now: string;
  deadline: string;
  limits: Limits;
  spent_today: number;
  /** What nine in ten phases have cost at most, if the ledger can say. */
  forecast_p90?: number;
  /** The id of the first unit since a person last answered a stop. Attempts are counted from it, and spend is not. */
  since: number;
}

export interface History {
  all: readonly Unit[];
  /** Those since a person last answered a stop. */
  recent: readonly Unit[];
}

/** The `next` of a source of work. */
export type Next<Work = never> = (work: Work, history: History) => Decision;

export function stop(reason: StopReason, message: string): Decision {
  return { do: 'stop', reason, message };
}

export function run(...jobs: Job[]): Decision {
  return { do: 'run', jobs };
}
