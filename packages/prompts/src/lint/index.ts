import { calm, frontmatter, hostNeutral, noSource, usage } from './form.ts';
import { calls, commands, spawns } from './references.ts';
import type { World } from './rule.ts';
import { granted, questions } from './tools.ts';

export { callsIn } from './markdown.ts';

const RULES = { frontmatter, usage, calls, commands, spawns, granted, questions, noSource, hostNeutral, calm };

export interface PromptFault {
  prompt: string;
  rule: string;
  message: string;
}

/** Holds each prompt to the verbs, the other prompts and what the hosts can do. */
export function lintPrompts(world: World): PromptFault[] {
  return [...world.agents, ...world.commands].flatMap((prompt) =>
    Object.entries(RULES).flatMap(([rule, check]) =>
      [...check(prompt, world)].map((message) => ({ prompt: prompt.name, rule, message })),
    ),
  );
}
