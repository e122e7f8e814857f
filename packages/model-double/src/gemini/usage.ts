import type { Usage } from '../usage.ts';

type Kind = 'prompt' | 'cachedContent' | 'candidates' | 'thoughts' | 'total';
type Counts = Partial<Record<`${Kind}TokenCount`, number>>;

export function toWire({ input, cached, output, reasoning }: Usage): Counts {
  return {
    promptTokenCount: input,
    cachedContentTokenCount: cached,
    candidatesTokenCount: output - reasoning,
    thoughtsTokenCount: reasoning,
    totalTokenCount: input + output,
  };
}

export function usageIn(events: { usageMetadata?: Counts }[]): Usage | undefined {
  const counts = events.findLast(({ usageMetadata }) => usageMetadata)?.usageMetadata;
  if (!counts) return undefined;
  const count = (kind: Kind): number => counts[`${kind}TokenCount`] ?? 0;
  const reasoning = count('thoughts');
  const output = count('candidates') + reasoning;
  return { input: count('prompt'), cached: count('cachedContent'), cacheWrite: 0, output, reasoning };
}
