import type { Conversation } from './conversation.ts';
import type { Reply } from './reply.ts';
import type { Action } from './script.ts';
import type { Call } from './source.ts';
import type { Vendor } from './upstream.ts';
import type { Usage } from './usage.ts';

/** One vendor's wire format. */
export interface Protocol {
  vendor: Vendor;
  serves(path: string): boolean;
  /** The answer to a request that the host needs but that is no turn of the script. */
  aside?(call: Call, usage: Usage): Reply | undefined;
  read(body: unknown, path: string): Conversation;
  answer(action: Action, conversation: Conversation, usage: Usage): Reply;
  /** What a reply's events say was used. */
  usageIn(events: object[]): Usage | undefined;
  /** The same stream, with each text in one piece. */
  joined(events: object[]): (object | string)[];
  /** The stream that `answer` gave, as one object. */
  whole(events: object[]): object;
  /** Set where the path decides that, and not the body. */
  isStreamed?(path: string): boolean;
}
