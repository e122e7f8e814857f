import { isScored, type Trial } from '../run/log.ts';
import { type Interval, sprt } from '../stats/index.ts';

/** Whether a scenario does as well as it should. */
export type Standing = 'holds' | 'finding' | 'undecided';

const MARGIN = 0.15;

/** A real model fails now and then, so only the whole interval can show which side of the target it is on. */
export function standingByBounds({ low, high }: Interval, target: number): Standing {
  return high < target ? 'finding' : low >= target ? 'holds' : 'undecided';
}

/** Tests a rate a little above the target against one a little below. The first decision stands. */
export function sequentialStanding(trials: readonly Trial[], target: number): Standing {
  const hypotheses = { p0: target - Math.min(MARGIN, target / 2), p1: target + Math.min(MARGIN, (1 - target) * 0.75) };
  let passes = 0;
  for (const [index, { status }] of trials.filter(isScored).entries()) {
    if (status === 'passed') passes++;
    const { decision } = sprt(passes, index + 1, hypotheses);
    if (decision !== 'continue') return decision === 'accept-p1' ? 'holds' : 'finding';
  }
  return 'undecided';
}
