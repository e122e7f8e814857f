import type { Conversation, Step } from './script.ts';

// Hosts work out a cost from these, so a scripted turn has one too.
export const INPUT_TOKENS = 1_000;
export const OUTPUT_TOKENS = 100;

export interface Reply {
  status: number;
  contentType: string;
  body: string;
}

/** One vendor's wire format. */
export interface Protocol {
  serves(path: string): boolean;
  /** The answer to a request that the host needs but that is no turn of the script. */
  aside?(body: unknown, path: string): Reply | undefined;
  read(body: unknown, path: string): Conversation;
  answer(step: Exclude<Step, { fail: number }>, conversation: Conversation): Reply;
}

/** Server-sent events. One that has a `type` is named by it, and a string goes as it is. */
export function eventStream(events: (object | string)[]): Reply {
  const frames = events.map((event) => {
    if (typeof event === 'string') return `data: ${event}\n\n`;
    return `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  });
  return { status: 200, contentType: 'text/event-stream', body: frames.join('') };
}
