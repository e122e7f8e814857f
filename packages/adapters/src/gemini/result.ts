import type { HostOutput, HostResult } from '../host.ts';
import { conclude, eventsIn } from '../outcome.ts';
import { TITLE } from './layout.ts';

interface Event {
  type: string;
  role?: string;
  content?: string;
  status?: string;
  error?: { message: string };
  /** Agents included. Thinking shows only in the total. */
  stats?: Record<'input_tokens' | 'cached' | 'total_tokens', number>;
}

export function readResult(output: HostOutput): HostResult {
  const events = eventsIn<Event>(output.lines);
  const result = events.findLast(({ type }) => type === 'result');
  const stats = result?.stats;
  const lastTurn = events.slice(events.findLastIndex(({ type }) => type === 'tool_result') + 1);
  return conclude(TITLE, output, {
    text: lastTurn.flatMap(({ role, content }) => (role === 'assistant' ? content : [])).join(''),
    ended: result !== undefined,
    failure: result?.status === 'success' ? undefined : (result?.error?.message ?? result?.status),
    tokens: stats && {
      input: stats.input_tokens,
      cached: stats.cached,
      output: stats.total_tokens - stats.input_tokens,
    },
  });
}
