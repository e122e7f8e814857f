import type { HostResult } from '@pan/adapters';
import type { Reason } from '@pan/gates';

export type AgentStep = 'plan' | 'execute' | 'verify';

/** One host process, or one run of the gate. */
export interface Unit {
  phase: string;
  step: AgentStep | 'gate';
  /** Counts this step's runs within the phase, from 1. */
  attempt: number;
  /** For a host: its session ran to the end, whatever it achieved. For the gate: the phase is complete. */
  ok: boolean;
  /** Why the gate refused. */
  reasons?: Reason[];
  /** What the agent said last, or why its host failed. Nothing is decided on it. */
  said?: string;
  timed_out?: true;
  cost_usd?: number;
  tokens?: HostResult['tokens'];
  /** HEAD when the unit was over. */
  commit: string | null;
}

export type StopReason =
  | 'complete'
  | 'needs_human'
  | 'spec_conflict'
  | 'no_progress'
  | 'breaker'
  | 'budget_usd'
  | 'timeout'
  | 'aborted'
  | 'host_error';

export function spentOn(units: readonly Unit[]): number {
  return units.reduce((sum, unit) => sum + (unit.cost_usd ?? 0), 0);
}
