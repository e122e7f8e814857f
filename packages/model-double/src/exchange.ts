import type { Conversation } from './conversation.ts';
import type { Call, Notes } from './source.ts';
import type { Usage } from './usage.ts';

/** A request and its answer. Headers are not kept, since they hold the key. */
export interface Exchange extends Conversation, Notes {
  /** The request as it was sent. */
  body: unknown;
  status: number;
  /** As the answer gave it on the wire. A kind that the protocol cannot tell apart is 0. */
  usage: Usage | undefined;
}

type Outcome = Notes & Pick<Exchange, 'status' | 'usage'>;

/**
 * Each request repeats its whole conversation. Kept as objects, those of a long session would slow every later request
 * through the garbage collector. So only the bytes are kept, and read again if someone asks.
 */
export function exchangeOf({ protocol, path, conversation }: Call, bytes: Buffer, outcome: Outcome): Exchange {
  const { model, effort, turn, tools } = conversation;
  let parsed: (Conversation & { body: unknown }) | undefined;
  const reread = (): Conversation & { body: unknown } => {
    if (parsed) return parsed;
    const body = JSON.parse(bytes.toString());
    parsed = { ...protocol.read(body, path), body };
    return parsed;
  };
  const lazy = (['body', 'system', 'prompt', 'results', 'history'] as const).map((name) => [
    name,
    { enumerable: true, get: () => reread()[name] },
  ]);
  return Object.defineProperties({ model, effort, turn, tools, ...outcome } as Exchange, Object.fromEntries(lazy));
}
