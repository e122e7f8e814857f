import type { Conversation } from './conversation.ts';
import type { Fault } from './faults.ts';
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

/** One turn of the scripted model. Its first requests get the `faults`, one each. */
export type Step = (Action & { usage?: Partial<Usage>; faults?: Fault[] }) | Failure;

export interface Scene {
  /** The scene plays in a conversation whose system text or prompt holds each of these. */
  when: string[];
  /** One for each turn. A function chooses its step by what the model has been told. */
  steps: (Step | ((conversation: Conversation) => Step))[];
}

/** The first scene that fits a conversation plays in it. */
export type Script = readonly Scene[];
