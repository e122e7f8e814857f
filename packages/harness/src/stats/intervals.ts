import { requireCount, requireOpenRate } from './arguments.ts';
import { normalQuantile, studentBound } from './quantiles.ts';

export interface Interval {
  low: number;
  high: number;
}

export interface Estimate extends Interval {
  value: number;
}

/** Pairs of trials, by which of the two passed. */
export interface Pairs {
  both: number;
  /** Only the first. */
  wins: number;
  /** Only the second. */
  losses: number;
  neither: number;
}

/** Wilson's score interval for a rate. No trials say nothing, which is all of 0 to 1. */
export function wilson(successes: number, n: number, confidence = 0.95): Interval {
  requireCount('n', n);
  requireCount('successes', successes, { max: n });
  requireOpenRate('confidence', confidence);
  if (n === 0) return { low: 0, high: 1 };
  const z = normalQuantile((1 + confidence) / 2);
  const centre = (successes + (z * z) / 2) / (n + z * z);
  const half = (z * Math.sqrt((successes * (n - successes)) / n + (z * z) / 4)) / (n + z * z);
  return { low: successes === 0 ? 0 : centre - half, high: successes === n ? 1 : Math.min(1, centre + half) };
}

/** The first rate minus the second, by Newcombe's score method for paired data (1998, method 10). */
export function pairedDifference({ both, wins, losses, neither }: Pairs, confidence = 0.95): Estimate {
  for (const [name, count] of Object.entries({ both, wins, losses, neither })) requireCount(name, count);
  const n = both + wins + losses + neither;
  if (n === 0) return { value: 0, low: -1, high: 1 };
  const margins = (passes: number): [below: number, above: number] => {
    const { low, high } = wilson(passes, n, confidence);
    return [passes / n - low, high - passes / n];
  };
  const [first, second] = [margins(both + wins), margins(both + losses)];
  const cross = both * neither - wins * losses;
  const spread = Math.sqrt((both + wins) * (losses + neither) * (both + losses) * (wins + neither));
  const correlation = spread && (cross > 0 ? Math.max(cross - n / 2, 0) : cross) / spread;
  const joined = (a: number, b: number): number => Math.sqrt(a * a - 2 * correlation * a * b + b * b);
  const value = (wins - losses) / n;
  return { value, low: value - joined(first[0], second[1]), high: value + joined(first[1], second[0]) };
}

/** A mean, with Student's interval. */
export function meanOf(values: readonly number[], confidence = 0.95): Estimate {
  const n = values.length;
  requireCount('The number of values', n, { min: 2 });
  requireOpenRate('confidence', confidence);
  if (!values.every(Number.isFinite)) throw new RangeError('Each value must be a finite number.');
  const value = values.reduce((sum, each) => sum + each, 0) / n;
  const variance = values.reduce((sum, each) => sum + (each - value) ** 2, 0) / (n - 1);
  const half = studentBound(confidence, n - 1) * Math.sqrt(variance / n);
  return { value, low: value - half, high: value + half };
}
