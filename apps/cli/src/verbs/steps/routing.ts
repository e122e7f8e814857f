import type { Planning } from '@pan/planning';
import type { Step } from '@pan/workflow/steps';
import type { VerbContext } from '../../verb.ts';

/** How the host that is asking, or else the one that is installed, spells PAN's commands. */
export async function spelling({ root }: Planning, { env }: VerbContext): Promise<(command: string) => string> {
  const { spellingFor } = await import('@pan/adapters/spelling');
  return spellingFor({ root, env, program: process.argv[1] ?? '' });
}

/** The router's step, as the host spells it. */
export async function stepDue(planning: Planning, context: VerbContext): Promise<Step> {
  const { nextStep, spellStep, standingNow } = await import('@pan/workflow/steps');
  return spellStep(nextStep(await standingNow(planning)), await spelling(planning, context));
}

export function stepText({ reason, command }: Step): string {
  return `${reason}\nNext: ${command}`;
}
