/** A text of the prompt, and how it did in training. `usd` and `turns` are for one trial. */
export interface Measured {
  text: string;
  rate: number;
  usd: number;
  turns: number;
}

/** Those that no other matches in all three and beats in one. The highest rate comes first, then the cheapest. */
export function paretoFront<T extends Measured>(pool: readonly T[]): T[] {
  const matches = (a: T, b: T): boolean => a.rate >= b.rate && a.usd <= b.usd && a.turns <= b.turns;
  return pool
    .filter((one) => !pool.some((other) => matches(other, one) && !matches(one, other)))
    .sort((a, b) => b.rate - a.rate || a.usd - b.usd || a.turns - b.turns);
}
