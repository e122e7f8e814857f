import { requireCount } from './arguments.ts';

/** The exact two-sided sign test. Ties say nothing about which side is better, so leave them out. */
export function pairedSignTest(wins: number, losses: number): { p: number } {
  requireCount('wins', wins);
  requireCount('losses', losses);
  const n = wins + losses;
  const fewer = Math.min(wins, losses);

  // Binomial weights relative to the middle one cannot overflow, and those too small to hold are not needed.
  let [half, tail] = [0, 0];
  for (let count = Math.floor(n / 2), weight = 1; weight > 1e-307; weight *= count / (n - count + 1), count--) {
    half += count * 2 === n ? weight / 2 : weight;
    if (count <= fewer) tail += weight;
  }
  return { p: Math.min(1, Number((tail / half).toPrecision(14))) };
}
