import type { IncomingHttpHeaders } from 'node:http';
import type { Drift } from './cassette/drift.ts';
import type { Conversation } from './conversation.ts';
import type { Fault } from './faults.ts';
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

/** What a source has to say about an answer. */
export interface Notes {
  /** Of a script. Undefined if it had none, which the host sees as an API error. */
  step?: Step | undefined;
  fault?: Fault | undefined;
  drift?: Drift | undefined;
  /** Why a real model gave no answer. */
  trouble?: string;
}

export interface Answer extends Notes {
  reply: Reply;
  /** Set if the request was the host's own business, and no turn of a script. */
  aside?: true;
}

/** Where answers come from: a script, a cassette or a vendor. */
export interface Source {
  (call: Call): Answer | Promise<Answer>;
  /** Must never be stored. */
  secrets?: readonly string[];
}
