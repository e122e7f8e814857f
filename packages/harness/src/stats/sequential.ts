import { requireCount, requireOpenRate, requireRate } from './arguments.ts';
import { normalQuantile } from './quantiles.ts';

export interface Hypotheses {
  p0: number;
  p1: number;
  /** The chance of accepting `p1` when `p0` is true. The default is 0.05. */
  alpha?: number;
  /** The chance of accepting `p0` when `p1` is true. The default is 0.05. */
  beta?: number;
}

export interface SequentialResult {
  decision: 'accept-p0' | 'accept-p1' | 'continue';
  /** The log of the likelihood ratio, `p1` to `p0`, and the bounds at which it decides. */
  llr: number;
  lower: number;
  upper: number;
}

/** Wald's sequential probability ratio test. Ask after each trial, and stop at the first decision. */
export function sprt(successes: number, n: number, hypotheses: Hypotheses): SequentialResult {
  requireCount('n', n);
  requireCount('successes', successes, { max: n });
  const { p0, p1, alpha = 0.05, beta = 0.05 } = Object(hypotheses) as Hypotheses;
  for (const [name, rate] of Object.entries({ p0, p1, alpha, beta })) requireOpenRate(name, rate);
  if (p0 === p1) throw new RangeError('p0 and p1 are equal, so no trial can tell them apart.');
  if (alpha + beta >= 1) throw new RangeError('alpha and beta must add up to less than 1.');

  const llr = successes * Math.log(p1 / p0) + (n - successes) * Math.log((1 - p1) / (1 - p0));
  const [lower, upper] = [Math.log(beta / (1 - alpha)), Math.log((1 - beta) / alpha)];
  return { decision: llr >= upper ? 'accept-p1' : llr <= lower ? 'accept-p0' : 'continue', llr, lower, upper };
}

/** Trials in each arm to tell two rates apart: two-sided, by the unpooled normal approximation. */
export function powerN(p1: number, p2: number, { alpha = 0.05, power = 0.8 } = {}): number {
  requireRate('p1', p1);
  requireRate('p2', p2);
  requireOpenRate('alpha', alpha);
  requireOpenRate('power', power);
  if (p1 === p2) throw new RangeError('p1 and p2 are equal, so no number of trials can tell them apart.');
  if (power <= alpha) throw new RangeError('power must be above alpha.');
  const z = normalQuantile(1 - alpha / 2) + normalQuantile(power);
  return Math.max(1, Math.ceil((z * z * (p1 * (1 - p1) + p2 * (1 - p2))) / (p1 - p2) ** 2));
}
