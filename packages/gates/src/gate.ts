import { demandFields, FUNCTION, LIST, OBJECT, oneOf, optional, TEXT } from './arguments.ts';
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
  demandFields('a gate', gate, { name: TEXT, run: FUNCTION });
  return gate;
}

/** An outcome of the wrong shape must not pass for a verdict. */
export async function runGate(gate: Gate, context: GateContext): Promise<Outcome> {
  const outcome = await gate.run(context);
  const name = `the outcome of "${gate.name}"`;
  const list = optional(LIST);
  demandFields(name, outcome, { fact: OBJECT, reasons: list, warnings: list, accepted: list });
  demandFields(`the fact of "${gate.name}"`, outcome.fact, {
    status: oneOf(['passed', 'failed', 'not_applicable', 'not_checked']),
  });
  for (const reason of [outcome.reasons, outcome.warnings, outcome.accepted].flatMap((all) => all ?? [])) {
    demandFields(`a reason of "${gate.name}"`, reason, { code: TEXT, message: TEXT, fix: TEXT });
  }
  return outcome;
}
