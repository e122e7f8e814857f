import type { Tokens } from '@pan/adapters';
import type { Reason } from '@pan/gates';

export type AgentStep = 'plan' | 'execute' | 'verify';

/** An agent's session, or what the engine does itself: merge a wave, run the gate, read CI, or give up on an item. */
export type Step = AgentStep | 'merge' | 'gate' | 'ci' | 'set-aside';

export type FailureClass =
  | 'compile'
  | 'assertion'
  | 'timeout'
  | 'flake'
  | 'missing_environment'
  | 'merge_conflict'
  | 'integrity'
  | 'scope'
  | 'incomplete'
  | 'undelivered'
  | 'unverified'
  | 'approval'
  | 'unchecked'
  | 'users_file'
  | 'budget'
  | 'rate_limit'
  | 'host_timeout'
  | 'host_outage'
  | 'host_crash'
  | 'host_failure'
  | 'interrupted';

/** What is known of a unit before it runs. */
export interface UnitStart {
  /** Counts the run's units in the order in which they started, from 1. */
  id: number;
  /** Units that ran side by side share this: the id of the first of them. */
  round: number;
  phase: string;
  step: Step;
  /** Set if the unit builds one plan of several. */
  plan?: string;
  /** Set if the unit works in a worktree, on a branch of its own. */
  branch?: string;
  /** Counts the runs of this step for this phase and plan, from 1. */
  attempt: number;
  started_at: string;
  start_commit: string | null;
}

/** One host process, or one step of the engine's own. */
export interface Unit extends UnitStart {
  /** A host's session ran to its end, whatever it achieved. The gate completed the phase. Every branch merged. */
  ok: boolean;
  failure?: FailureClass;
  /** Why the gate, a trial merge or CI refused. */
  reasons?: Reason[];
  ended_at: string;
  end_commit: string | null;

  /** The rest is for sessions. */
  argv?: string[];
  host_version?: string;
  model?: string;
  /** Null if a signal ended the process. */
  exit_code?: number | null;
  /** What the agent said last, or why its host failed. */
  said?: string;
  /** Whether the step's file is there: plans that hold, a summary, a new verification. Only the gate says more. */
  delivered?: boolean;
  /** Absent if the cost is not known, which is not the same as free. */
  cost_usd?: number;
  /** What counts against the caps beside `cost_usd`, for usage that has no price or was never reported. */
  assumed_usd?: number;
  /** Models that have no price. */
  unpriced?: string[];
  tokens?: Tokens;
  /** What the agent changed and had no right to, which the engine put back. */
  undone?: string[];
  /** What happened to the user's own files and branches, a sentence each. */
  notices?: string[];
  /** When a rate limit ends, if the host said. */
  resets_at?: string;

  /** For a merge: what became of each plan's branch, in the order in which they were tried. */
  merges?: Merge[];
}

export interface Merge {
  plan: string;
  branch: string;
  merged: boolean;
  failure?: FailureClass;
  reasons?: Reason[];
}

export function isAgentStep(step: Step): step is AgentStep {
  return step === 'plan' || step === 'execute' || step === 'verify';
}

export function costOf(units: readonly Pick<Unit, 'cost_usd'>[]): number {
  return Number(units.reduce((sum, { cost_usd = 0 }) => sum + cost_usd, 0).toFixed(8));
}

/** What counts against a cap. */
export function chargeOf(units: readonly Pick<Unit, 'cost_usd' | 'assumed_usd'>[]): number {
  return units.reduce((sum, { assumed_usd = 0 }) => sum + assumed_usd, costOf(units));
}

export function noticesOf(units: readonly Unit[]): string[] {
  return [...new Set(units.flatMap(({ notices = [] }) => notices))];
}
