import type { Usage } from '../usage.ts';

interface Counts {
  input_tokens: number;
  output_tokens: number;
  total_tokens: number;
  input_tokens_details?: { cached_tokens?: number };
  output_tokens_details?: { reasoning_tokens?: number };
}

export function toWire({ input, cached, output, reasoning }: Usage): Counts {
  return {
    input_tokens: input,
    output_tokens: output,
    total_tokens: input + output,
    input_tokens_details: { cached_tokens: cached },
    output_tokens_details: { reasoning_tokens: reasoning },
  };
}

export function usageIn(events: { usage?: Counts; response?: { usage?: Counts | null } }[]): Usage | undefined {
  const counts = events.flatMap(({ usage, response }) => usage ?? response?.usage ?? []).at(-1);
  if (!counts) return undefined;
  return {
    input: counts.input_tokens,
    cached: counts.input_tokens_details?.cached_tokens ?? 0,
    cacheWrite: 0,
    output: counts.output_tokens,
    reasoning: counts.output_tokens_details?.reasoning_tokens ?? 0,
  };
}
