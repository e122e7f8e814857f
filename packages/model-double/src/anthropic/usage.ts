import type { Usage } from '../usage.ts';

type Counts = Partial<
  Record<'input_tokens' | 'cache_read_input_tokens' | 'cache_creation_input_tokens' | 'output_tokens', number | null>
>;

export function toWire({ input, cached, cacheWrite, output }: Usage): Counts {
  return {
    input_tokens: input - cached - cacheWrite,
    cache_read_input_tokens: cached,
    cache_creation_input_tokens: cacheWrite,
    output_tokens: output,
  };
}

/** A stream gives running totals, at its start and at its end. */
export function usageIn(events: { usage?: Counts; message?: { usage?: Counts } }[]): Usage | undefined {
  const totals = events.flatMap(({ usage, message }) => usage ?? message?.usage ?? []);
  if (totals.length === 0) return undefined;
  const count = (kind: keyof Counts): number => Math.max(...totals.map((total) => total[kind] ?? 0));
  const [cached, cacheWrite] = [count('cache_read_input_tokens'), count('cache_creation_input_tokens')];
  const input = count('input_tokens') + cached + cacheWrite;
  return { input, cached, cacheWrite, output: count('output_tokens'), reasoning: 0 };
}
