import type { HostOutput, HostResult } from '../host.ts';
import { conclude, eventsIn } from '../outcome.ts';
import { fromTotals, UNKNOWN_MODEL } from '../usage/session.ts';
import { TITLE } from './layout.ts';
import { type ApiUsage, sessionUsage, tokensIn } from './usage.ts';

interface Event {
  type: string;
  thread_id?: string;
  /** An item of the type `error` is only a warning. */
  item?: { type: string; text?: string };
  error?: { message: string };
  usage?: ApiUsage;
}

export function readResult(output: HostOutput): HostResult {
  const events = eventsIn<Event>(output.lines);
  const session = events.find(({ type }) => type === 'thread.started')?.thread_id;
  const end = events.findLast(({ type }) => type === 'turn.completed');
  const recorded = session && output.env ? sessionUsage(session, output.env) : [];
  const printed = end?.usage ? [{ model: UNKNOWN_MODEL, tokens: tokensIn(end.usage) }] : [];
  return conclude(TITLE, output, {
    text: events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text ?? '',
    session,
    ended: end !== undefined,
    failure: events.findLast(({ type }) => type === 'turn.failed')?.error?.message,
    usage: recorded.length > 0 ? recorded : fromTotals(printed),
  });
}
