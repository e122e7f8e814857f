import type { Agent, Command, Prompts } from '../prompt.ts';

export interface World extends Prompts {
  /** What is wrong with a call such as `pan phase gate N`, if anything. */
  faultInCall(call: string): string | undefined;
}

/** Yields a sentence for each fault in one prompt. */
export type Rule = (prompt: Agent | Command, world: World) => Iterable<string>;

export const isAgent = (prompt: Agent | Command): prompt is Agent => prompt.name.startsWith('pan-');
