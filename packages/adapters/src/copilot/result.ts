import type { HostOutput, HostResult } from '../host.ts';
import { conclude, eventsIn } from '../outcome.ts';
import { TITLE } from './layout.ts';
import { sessionOfPrompt, sessionUsage } from './usage.ts';

interface Event {
  type: string;
  id?: string;
  timestamp?: string;
  sessionId?: string;
  data?: { content?: string; message?: string; statusCode?: number };
}

export function readResult(output: HostOutput): HostResult {
  const { env, exitCode } = output;
  const events = eventsIn<Event>(output.lines);
  const last = (wanted: string): Event | undefined => events.findLast(({ type }) => type === wanted);
  const prompt = events.find(({ type }) => type === 'user.message');
  const session = last('result')?.sessionId ?? (prompt && env && sessionOfPrompt(prompt, env));
  // The session may have recovered from an error.
  const error = exitCode === 0 ? undefined : last('session.error')?.data;
  return conclude(TITLE, output, {
    text: last('assistant.message')?.data?.content ?? '',
    session,
    ended: last('result') !== undefined,
    failure: error?.message,
    usage: session && env ? sessionUsage(session, env) : [],
    rateLimit: error?.statusCode === 429 ? {} : undefined,
  });
}
