import type { HostOutput, HostResult } from '../host.ts';
import { conclude, eventsIn } from '../outcome.ts';
import { TITLE } from './layout.ts';
import { recordedTokens } from './usage.ts';

interface Event {
  type: string;
  thread_id?: string;
  /** An item of the type `error` is only a warning. */
  item?: { type: string; text?: string };
  error?: { message: string };
}

export function readResult(output: HostOutput): HostResult {
  const events = eventsIn<Event>(output.lines);
  const session = events.find(({ type }) => type === 'thread.started')?.thread_id;
  return conclude(TITLE, output, {
    text: events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text ?? '',
    ended: events.some(({ type }) => type === 'turn.completed'),
    failure: events.findLast(({ type }) => type === 'turn.failed')?.error?.message,
    tokens: session && output.env ? recordedTokens(session, output.env) : undefined,
  });
}
