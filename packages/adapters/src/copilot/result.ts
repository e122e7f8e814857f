import { join } from 'node:path';
import type { Env, HostOutput, HostResult, Tokens } from '../host.ts';
import { textAt } from '../host-files.ts';
import { conclude, eventsIn, sumTokens } from '../outcome.ts';
import { layout, TITLE } from './layout.ts';

type Usage = Record<'inputTokens' | 'cacheReadTokens' | 'outputTokens', number>;

interface Event {
  type: string;
  sessionId?: string;
  data?: {
    content?: string;
    message?: string;
    accountingSnapshot?: { modelMetrics?: Record<string, { usage: Usage }> };
  };
}

export function readResult(output: HostOutput): HostResult {
  const last = lastOfType(eventsIn<Event>(output.lines));
  const session = last('result')?.sessionId;
  return conclude(TITLE, output, {
    text: last('assistant.message')?.data?.content ?? '',
    ended: session !== undefined,
    // The session may have recovered from an error.
    failure: output.exitCode === 0 ? undefined : last('session.error')?.data?.message,
    tokens: session && output.env ? recordedTokens(session, output.env) : undefined,
  });
}

/** Standard output has no token counts. */
function recordedTokens(session: string, env: Env): Tokens | undefined {
  const record = textAt(join(layout.userFolder(env), 'session-state', session, 'events.jsonl'));
  const shutdown = lastOfType(eventsIn<Event>([record]))('session.shutdown');
  const usage = Object.values(shutdown?.data?.accountingSnapshot?.modelMetrics ?? {}).map((model) => model.usage);
  return sumTokens(usage.map((u) => ({ input: u.inputTokens, cached: u.cacheReadTokens, output: u.outputTokens })));
}

function lastOfType(events: Event[]): (type: string) => Event | undefined {
  return (wanted) => events.findLast(({ type }) => type === wanted);
}
