import type { Conversation } from './conversation.ts';
import type { Usage } from './usage.ts';

/** What a model can do, in terms that any host can carry out. */
export type Action =
  | { shell: string }
  | { write: string; content: string }
  | { spawn: string; prompt: string }
  | { mcp: string; tool: string; input: object }
  | { say: string }
  /** A tool that only some hosts have, by the host's own name for it. */
  | { call: string; input: object };

/** An HTTP status, given however often the host tries. `error` adds fields to the error in the body. */
export interface Failure {
  fail: number;
  headers?: Record<string, string>;
  error?: object;
}

/** One turn of the scripted model. */
export type Step = (Action & { usage?: Partial<Usage> }) | Failure;

export interface Scene {
  /** The scene plays in a conversation whose system text or prompt holds each of these. */
  when: string[];
  /** One for each turn. A function chooses its step by what the model has been told. */
  steps: (Step | ((conversation: Conversation) => Step))[];
}

/** The first scene that fits a conversation plays in it. */
export type Script = readonly Scene[];

/** Where a conversation is in the script. */
export interface Cue {
  scene: number;
  turn: number;
}

/**
 * The cue depends on the request alone, never on those before it. So sessions can run side by side,
 * and a request that the host retries gets the same answer.
 */
export function cueOf(script: Script, { system, prompt, turn }: Conversation): Cue {
  const opening = `${system}\n${prompt}`;
  return { scene: script.findIndex(({ when }) => when.every((text) => opening.includes(text))), turn };
}
