import { requireCount } from './arguments.ts';

/** The chance that at least one of `k` tries passes, estimated without bias from `c` passes in `n` trials. */
export function passAtK(n: number, c: number, k: number): number {
  requireSample(n, c, k);
  return k === 1 ? c / n : Math.abs(Math.expm1(logChanceOfMissing(n, c, k)));
}

/** The chance that all of `k` tries pass, estimated without bias from `c` passes in `n` trials. */
export function passHatK(n: number, c: number, k: number): number {
  requireSample(n, c, k);
  return k === 1 ? c / n : Math.exp(logChanceOfMissing(n, n - c, k));
}

const LOG_OF_UNDERFLOW = -746;

/** That `k` draws from `n` include none of the `marked`. The two can swap places, so the fewer sets the work. */
function logChanceOfMissing(n: number, marked: number, k: number): number {
  if (marked + k > n) return -Infinity;
  const [fewer, more] = [Math.min(marked, k), Math.max(marked, k)];
  let log = 0;
  for (let drawn = 0; drawn < fewer && log > LOG_OF_UNDERFLOW; drawn++) log += Math.log1p(-more / (n - drawn));
  return log;
}

function requireSample(n: number, c: number, k: number): void {
  requireCount('n', n, { min: 1 });
  requireCount('c', c, { max: n });
  requireCount('k', k, { min: 1, max: n });
}
