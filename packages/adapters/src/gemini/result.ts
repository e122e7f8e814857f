import type { HostOutput, HostResult } from '../host.ts';
import { conclude, eventsIn } from '../outcome.ts';
import { fromTotals, splitPrompt, type Total, UNKNOWN_MODEL, withTotals } from '../usage/session.ts';
import { TITLE } from './layout.ts';
import { sessionUsage } from './usage.ts';

/** Agents included. Thinking shows only in the total. */
type Stats = Record<'input_tokens' | 'cached' | 'total_tokens', number> & { models?: Record<string, Stats> };

interface Event {
  type: string;
  session_id?: string;
  role?: string;
  content?: string;
  status?: string;
  error?: { message: string };
  stats?: Stats;
}

// The host exits with the HTTP status of an API error, of which a process keeps one byte.
const EXIT_429 = 429 % 256;

export function readResult(output: HostOutput): HostResult {
  const events = eventsIn<Event>(output.lines);
  const result = events.findLast(({ type }) => type === 'result');
  const session = events.find(({ type }) => type === 'init')?.session_id;
  const lastTurn = events.slice(events.findLastIndex(({ type }) => type === 'tool_result') + 1);
  const recorded = session && output.env ? sessionUsage(session, output.env) : [];
  const totals = result?.stats ? totalsIn(result.stats) : [];
  return conclude(TITLE, output, {
    text: lastTurn.flatMap(({ role, content }) => (role === 'assistant' ? content : [])).join(''),
    session,
    ended: result !== undefined,
    failure: result?.status === 'success' ? undefined : (result?.error?.message ?? result?.status),
    usage: session && recorded.length > 0 ? withTotals(session, recorded, totals) : fromTotals(totals),
    rateLimit: output.exitCode === EXIT_429 ? {} : undefined,
  });
}

function totalsIn(stats: Stats): Total[] {
  return Object.entries(stats.models ?? { [UNKNOWN_MODEL]: stats }).map(([model, used]) => ({
    model,
    tokens: splitPrompt(used.input_tokens, used.total_tokens - used.input_tokens, used.cached),
  }));
}
