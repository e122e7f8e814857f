import { count } from '@pan/page/words';
import { formatUsd } from '@pan/usage';
import type { ModelKind } from '../run/log.ts';
import type { Comparison } from '../score/compare.ts';
import type { Problem, Row } from '../score/rows.ts';
import type { Score } from '../score/score.ts';
import type { Estimate } from '../stats/index.ts';

// What every report says, in the same words.

export const MODELS: Record<ModelKind, string> = {
  none: 'no model',
  scripted: 'scripted',
  replayed: 'replayed',
  live: 'real model',
};

/** Only all is 100%, and only none is 0%. */
export function percent(share: number): string {
  return `${share <= 0 || share >= 1 ? Math.round(share * 100) : Math.min(99, Math.max(1, Math.round(share * 100)))}%`;
}

export function range({ low, high }: Estimate): string {
  return `${percent(low)} to ${percent(high)}`;
}

/** A difference with its interval. */
export function signed({ value, low, high }: Estimate, scale = 1): string {
  const format = new Intl.NumberFormat('en', {
    signDisplay: 'exceptZero',
    maximumSignificantDigits: scale > 1 ? 2 : 3,
  });
  const [middle, from, to] = [value, low, high].map((number) => format.format(Number((number * scale).toFixed(6))));
  return `${middle} (${from} to ${to})`;
}

export function nameOf({ scenario, host, arm }: Pick<Row, 'scenario' | 'host' | 'arm'>): string {
  return `${scenario}${host ? ` on ${host}` : ''}${arm ? `, ${arm}` : ''}`;
}

export function passesOf({ counts: { passed, failed } }: Row): string {
  return passed + failed > 0 ? `${passed}/${passed + failed}` : '';
}

export function resultOf(row: Row): string {
  const { counts, standing, model, rate, notMeasured } = row;
  const unscored = (['drift', 'error', 'skipped'] as const).filter((status) => counts[status] > 0);
  if (!rate) return notMeasured && row.ok ? 'not measured' : unscored.join(', ');
  const exact = { stable: 'passed', flaky: 'flaky', broken: 'failed', unscored: '' }[row.class];
  const judged = model === 'live' ? `${standing}${row.class === 'flaky' ? ', flaky' : ''}` : exact;
  return [judged, ...unscored.map((status) => `${counts[status]} ${status}`)].join(', ');
}

export function seedsOf({ status, seeds }: Problem): string {
  const shown = seeds.slice(0, 5).join(', ');
  return `${status}, ${seeds.length === 1 ? 'seed' : 'seeds'} ${shown}${seeds.length > 5 ? ` and ${seeds.length - 5} more` : ''}`;
}

export function verdictOf({ arm, against, verdict, models }: Comparison): string {
  const claim = {
    better: `${arm} is better than ${against}`,
    worse: `${arm} is worse than ${against}`,
    same: `${arm} and ${against} do not clearly differ`,
    undecided: `${arm} against ${against} is undecided`,
  }[verdict];
  return models.length > 0 ? `${claim} (${models.map((model) => MODELS[model]).join(', ')})` : claim;
}

export function pairsOf({ pairs: { both, wins, losses, neither }, dropped, p }: Comparison): string {
  const test = p === undefined ? 'sequential test' : `sign test p = ${Number(p.toPrecision(2))}`;
  return `${wins} won, ${losses} lost, ${both + neither} tied${dropped ? `, ${dropped} not scored` : ''}; ${test}`;
}

export function headline({ ok, rows, controls, comparisons, run }: Score): string {
  if (run.interrupted) return 'The run was interrupted';
  if (ok) return comparisons.length > 0 ? `The arm "${comparisons[0]?.arm}" holds up` : 'The run passed';
  if (!rows.some(({ rate }) => rate) && !run.shard) return 'Nothing was scored';
  if (controls.some(({ problem }) => problem) && rows.every((row) => row.ok)) return 'A control did not turn red';
  return comparisons.length > 0 ? `The arm "${comparisons[0]?.arm}" is not shown to hold up` : 'The run did not pass';
}

export function totals({ rows, controls, usd, run: { shard } }: Score): string {
  const counts = (['passed', 'failed', 'drift', 'error', 'skipped'] as const)
    .map((status) => [rows.reduce((sum, row) => sum + row.counts[status], 0), status] as const)
    .filter(([trials]) => trials > 0);
  const red = controls.filter(({ problem }) => !problem).length;
  return [
    shard && `Shard ${shard.index}/${shard.count}.`,
    counts.length > 0 && `Trials: ${counts.map((tally) => tally.join(' ')).join(', ')}.`,
    controls.length > 0 && `${red} of ${count(controls.length, 'control')} turned red.`,
    usd !== undefined && `Real models cost ${formatUsd(usd)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const CAVEATS: Partial<Record<ModelKind, string>> = {
  scripted: 'A scripted result tests the plumbing, and says nothing about a model.',
  replayed: 'A replayed result repeats what was recorded, and says nothing new about a model.',
};

export function caveats({ rows }: Score): string {
  return [...new Set(rows.flatMap(({ model, rate }) => (rate && CAVEATS[model]) ?? []))].join(' ');
}

export const NOT_MEASURED = 'The rate with a real model is not measured';

export function unmeasured({ rows }: Score): string {
  return [...new Set(rows.filter((row) => row.notMeasured && !row.onScoreboard).map(({ scenario }) => scenario))].join(
    ', ',
  );
}
