import type { HostOutput, HostResult } from '../host.ts';
import { conclude, eventsIn, sumTokens } from '../outcome.ts';
import { TITLE } from './layout.ts';

type Usage = Record<'inputTokens' | 'outputTokens' | 'cacheReadInputTokens' | 'cacheCreationInputTokens', number>;

interface Event {
  type: string;
  /** Reads `success` after an API error too, so it decides nothing. */
  subtype?: string;
  is_error?: boolean;
  terminal_reason?: string;
  result?: string;
  errors?: string[];
  /** This and the next cover the whole session so far, agents included. */
  total_cost_usd?: number;
  modelUsage?: Record<string, Usage>;
}

export function readResult(output: HostOutput): HostResult {
  // An agent that ends in the background wakes the session again, which then prints another result.
  const last = eventsIn<Event>(output.lines).findLast(({ type }) => type === 'result');
  const text = last?.result ?? '';
  const usage = Object.values(last?.modelUsage ?? {}).map((model) => ({
    input: model.inputTokens + model.cacheReadInputTokens + model.cacheCreationInputTokens,
    cached: model.cacheReadInputTokens,
    output: model.outputTokens,
  }));
  return conclude(TITLE, output, {
    text,
    ended: last !== undefined,
    failure: last?.is_error ? `${last.errors?.join(' ') || text} (${last.terminal_reason ?? last.subtype})` : undefined,
    costUsd: last?.total_cost_usd,
    tokens: sumTokens(usage),
  });
}
