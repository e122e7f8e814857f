/** Tokens of one answer. `input` counts `cached` and `cacheWrite` too, and `output` counts `reasoning`. */
export interface Usage {
  input: number;
  cached: number;
  cacheWrite: number;
  output: number;
  reasoning: number;
}

/** Hosts work out a cost from this, so a scripted turn has one too. */
export const PLAIN_USAGE: Usage = { input: 1_000, cached: 0, cacheWrite: 0, output: 100, reasoning: 0 };

/** Figures that differ in each kind and for each answer, so that a count that drops or doubles one comes out wrong. */
export function distinctUsage(index: number): Usage {
  return {
    input: 2_003 + 101 * index,
    cached: 701 + 37 * index,
    cacheWrite: 211 + 13 * index,
    output: 307 + 17 * index,
    reasoning: 53 + 5 * index,
  };
}

export function sumUsage(parts: readonly Usage[]): Usage {
  const sum = (kind: keyof Usage): number => parts.reduce((total, part) => total + part[kind], 0);
  return {
    input: sum('input'),
    cached: sum('cached'),
    cacheWrite: sum('cacheWrite'),
    output: sum('output'),
    reasoning: sum('reasoning'),
  };
}
