import { groupBy } from '@pan/usage';
import { isScored, type ModelKind, type RunLog, type Trial } from '../run/log.ts';
import { type Estimate, meanOf, type Pairs, pairedDifference, pairedSignTest, sprt } from '../stats/index.ts';

/** How the first arm did against another. Every difference is the first minus the other. */
export interface Comparison {
  arm: string;
  against: string;
  models: ModelKind[];
  pairs: Pairs;
  /** Pairs in which a trial did not score, or had no partner. */
  dropped: number;
  difference: Estimate;
  /** Of the sign test. Left out of a run that stopped on its results, where it would be too small. */
  p?: number;
  verdict: 'better' | 'worse' | 'same' | 'undecided';
  metrics: Record<string, Estimate>;
}

type Pair = [Trial, Trial];

const ALPHA = 0.05;
/** Pass rates that are surely closer than this are the same. */
const NEGLIGIBLE = 0.1;
/** The sequential test looks for an arm that takes this share of the pairs that differ. */
const CLEAR_LEAD = { p0: 0.5, p1: 0.8, alpha: ALPHA / 2, beta: 0.1 };

/** Pairs trials of the same scenario, host and seed. */
export function compare({ arms = [], trials, untilDecided }: RunLog): Comparison[] {
  const [arm = '', ...others] = arms;
  const ordinary = trials.filter(({ control }) => !control);
  const units = [...groupBy(ordinary, ({ scenario, host, seed }) => [scenario, host, seed].join()).values()];
  return others.map((against) => {
    const sides = units.map((unit) => [arm, against].map((id) => unit.find((trial) => trial.arm === id)));
    const scored = sides.filter((pair): pair is Pair => pair.every((trial) => trial && isScored(trial)));
    const pairs = tally(scored);
    const difference = pairedDifference(pairs);
    const { p } = pairedSignTest(pairs.wins, pairs.losses);
    const leader = untilDecided
      ? sequentialLeader(scored)
      : p < ALPHA && (pairs.wins > pairs.losses ? 'better' : 'worse');
    const isSame = difference.low > -NEGLIGIBLE && difference.high < NEGLIGIBLE;
    return {
      ...{ arm, against, pairs, difference },
      models: [...new Set(scored.flat().map(({ model }) => model))],
      dropped: sides.length - scored.length,
      p: untilDecided ? undefined : p,
      verdict: leader || (isSame ? 'same' : 'undecided'),
      metrics: metricDifferences(scored),
    };
  });
}

/** Two runs as the arms of one, so that they can be compared. */
export function asArms(after: RunLog, before: RunLog): RunLog {
  const named = ({ trials, arms }: RunLog, arm: string): Trial[] =>
    trials.filter((trial) => !trial.control && trial.arm === arms?.[0]).map((trial) => ({ ...trial, arm }));
  const trials = [...named(after, 'after'), ...named(before, 'before')];
  return { ...after, arms: ['after', 'before'], untilDecided: false, trials };
}

function tally(pairs: Pair[]): Pairs {
  const count = (first: string, second: string): number =>
    pairs.filter(([a, b]) => a.status === first && b.status === second).length;
  return {
    both: count('passed', 'passed'),
    wins: count('passed', 'failed'),
    losses: count('failed', 'passed'),
    neither: count('failed', 'failed'),
  };
}

/** One test for each direction, each of which ends at its first decision. */
function sequentialLeader(pairs: Pair[]): Comparison['verdict'] | undefined {
  const winners = pairs
    .filter(([a, b]) => a.status !== b.status)
    .map(([a]) => (a.status === 'passed' ? 'better' : 'worse'));
  const open = new Map([['better', 0] as const, ['worse', 0] as const] as ['better' | 'worse', number][]);
  for (const [index, winner] of winners.entries()) {
    for (const [side, before] of open) {
      const taken = before + Number(side === winner);
      const { decision } = sprt(taken, index + 1, CLEAR_LEAD);
      if (decision === 'accept-p1') return side;
      if (decision === 'accept-p0') open.delete(side);
      else open.set(side, taken);
    }
  }
  return open.size === 0 ? 'same' : undefined;
}

function metricDifferences(pairs: Pair[]): Record<string, Estimate> {
  const names = new Set(pairs.flatMap(([a]) => Object.keys(a.metrics)));
  return Object.fromEntries(
    [...names].flatMap((name) => {
      const gaps = pairs.map(([a, b]) => Number(a.metrics[name]) - Number(b.metrics[name])).filter(Number.isFinite);
      return gaps.length > 1 ? [[name, meanOf(gaps)]] : [];
    }),
  );
}
