import type { HostOutput, HostResult } from '../host.ts';
import { conclude, eventsIn, sumTokens } from '../outcome.ts';
import { TITLE } from './layout.ts';

interface Event {
  type: string;
  part: {
    text?: string;
    reason?: string;
    cost: number;
    /** No token is in two of these. */
    tokens: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
  };
  error?: { name: string; data?: { message?: string } };
}

export function readResult(output: HostOutput): HostResult {
  const events = eventsIn<Event>(output.lines);
  const last = (wanted: string): Event | undefined => events.findLast(({ type }) => type === wanted);
  // PAN's plugin prints the steps of agents.
  const steps = events.filter(({ type }) => /^(agent_)?step_finish$/.test(type)).map(({ part }) => part);
  const usage = steps.map(({ tokens: { input, output: written, reasoning, cache } }) => ({
    input: input + cache.read + cache.write,
    cached: cache.read,
    output: written + reasoning,
  }));
  const error = last('error')?.error;
  return conclude(TITLE, output, {
    text: last('text')?.part.text ?? '',
    // A call that needed approval ends the run in the middle of a turn, with exit code 0.
    ended: last('step_finish')?.part.reason === 'stop',
    failure: error?.data?.message ?? error?.name,
    costUsd: steps.length > 0 ? steps.reduce((total, { cost }) => total + cost, 0) : undefined,
    tokens: sumTokens(usage),
  });
}
