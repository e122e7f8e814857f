import type { IncomingHttpHeaders } from 'node:http';
import type { Conversation } from './conversation.ts';
import type { Protocol } from './protocol.ts';
import type { Reply } from './reply.ts';
import type { Step } from './script.ts';

/** A request for a model's answer. */
export interface Call {
  protocol: Protocol;
  /** The path with its query. */
  url: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
  conversation: Conversation;
}

export interface Answer {
  reply: Reply;
  step?: Step;
  /** Set if the request was the host's own business, and no turn of a script. */
  aside?: true;
}

/** Where answers come from: a script, a cassette or a vendor. */
export type Source = (call: Call) => Answer | Promise<Answer>;
