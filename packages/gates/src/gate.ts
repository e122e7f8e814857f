import type { Change } from './change.ts';
import type { Intent } from './intent.ts';
import type { Lab } from './lab/lab.ts';
import type { Permits } from './permits.ts';
import type { Outcome } from './report.ts';

export interface GateContext {
  change: Change;
  intent: Intent | undefined;
  /** What plans declared and what a person accepted. */
  permits: Permits;
  /** Runs tests on the change, its base and mixtures of the two. A gate that never touches it executes nothing. */
  lab: Lab;
  signal: AbortSignal | undefined;
}

export interface Gate {
  /** The key of this gate's fact in the report. */
  name: string;
  run(context: GateContext): Outcome | Promise<Outcome>;
}

export function defineGate(gate: Gate): Gate {
  return gate;
}
