import type { Autonomy } from '@pan/adapters';
import type { PhaseReport } from '@pan/workflow';
import type { Decision, Limits, Seen } from '../decide/decision.ts';
import type { Unit, UnitStart } from './unit.ts';

export type StopReason =
  | 'complete'
  | 'needs_human'
  | 'spec_conflict'
  | 'no_progress'
  | 'breaker'
  | 'budget_usd'
  | 'forecast_exceeded'
  | 'max_units'
  | 'timeout'
  | 'aborted'
  | 'host_error';

/** Written each time that the command starts, so a resumed run has several. */
export interface RunStarted {
  type: 'run-started';
  run: string;
  /** The source of work: `phases`, unless a caller brought its own. */
  source: string;
  /** `scripted` in the demo. */
  host: string;
  host_version?: string;
  autonomy: Autonomy;
  branch: string;
  /** Where the run began. Null before a first commit. */
  base: string | null;
  limits: Limits;
}

export type RunEntry =
  | RunStarted
  /** With all that the decision was made from, beside the units before it. */
  | { type: 'decided'; seen: Seen; decision: Decision }
  | ({ type: 'unit-started' } & UnitStart)
  /** A unit that a kill cut short is finished by the next start, as `interrupted`. The gate's has its whole report. */
  | { type: 'unit-finished'; unit: Unit; report?: PhaseReport }
  /** A finished unit's cost, at rates that were given later. */
  | { type: 'repriced'; id: number; cost_usd: number }
  | { type: 'waiting'; until: string; why: string }
  | { type: 'run-stopped'; stop_reason: StopReason; message: string };

/** A line of `blackbox.jsonl`. */
export type RunEvent = RunEntry & { at: string };
