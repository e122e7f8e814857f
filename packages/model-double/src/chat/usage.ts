import type { Usage } from '../usage.ts';

interface Counts {
  prompt_tokens: number;
  completion_tokens: number;
  total_tokens: number;
  prompt_tokens_details?: { cached_tokens?: number };
  completion_tokens_details?: { reasoning_tokens?: number };
}

export function toWire({ input, cached, output, reasoning }: Usage): Counts {
  return {
    prompt_tokens: input,
    completion_tokens: output,
    total_tokens: input + output,
    prompt_tokens_details: { cached_tokens: cached },
    completion_tokens_details: { reasoning_tokens: reasoning },
  };
}

export function usageIn(events: { usage?: Counts | null }[]): Usage | undefined {
  const counts = events.findLast(({ usage }) => usage)?.usage;
  if (!counts) return undefined;
  return {
    input: counts.prompt_tokens,
    cached: counts.prompt_tokens_details?.cached_tokens ?? 0,
    cacheWrite: 0,
    output: counts.completion_tokens,
    reasoning: counts.completion_tokens_details?.reasoning_tokens ?? 0,
  };
}
