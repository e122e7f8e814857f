import { findProgram } from '@pan/adapters';
import { digestOf } from '@pan/findings';
import type { Scenario } from '@pan/harness';
import { PanError } from '@pan/store';
import { covers } from './variant.ts';

/** Halves the first `most` of a prompt's paid scenarios by their ids alone, so that nobody chooses which ones a candidate meets. */
export function split(
  scenarios: readonly Scenario[],
  prompt: string,
  most = Infinity,
): { training: Scenario[]; heldOut: Scenario[] } {
  const own = scenarios
    .filter((one) => one.paid && covers(one, prompt) && canRunHere(one))
    .sort((a, b) => digestOf(a.id).localeCompare(digestOf(b.id)))
    .slice(0, most);
  if (own.length < 2) {
    throw new PanError(
      'too_few_scenarios',
      `Evolution takes two paid scenarios that cover ${prompt} and can run here, and has ${own.length}.`,
      {
        fix: "Name the prompt under a scenario's `covers`, and install its `programs`.",
      },
    );
  }
  const half = Math.floor(own.length / 2);
  return { training: own.slice(0, half), heldOut: own.slice(half) };
}

/** One that cannot would count against every text, after the others have been paid for. */
function canRunHere({ programs = [] }: Scenario): boolean {
  return programs.every((name) => findProgram({ name }, process.env));
}
