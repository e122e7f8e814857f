import { isScored, type RunLog, type Trial } from '../run/log.ts';
import { type Estimate, wilson } from '../stats/index.ts';
import type { CorpusLabel } from './label.ts';

/** A trial of the corpus. */
export interface Entry {
  label: CorpusLabel;
  trial: Trial;
  /** Undefined if the trial gave no verdict. It then counts towards no rate. */
  flagged: boolean | undefined;
}

export interface Rate extends Estimate {
  count: number;
  of: number;
}

export function entriesOf({ scenarios, trials }: RunLog): Entry[] {
  const labels = new Map(scenarios.map(({ id, corpus }) => [id, corpus]));
  return trials.flatMap((trial) => {
    const label = labels.get(trial.scenario);
    const { flagged } = trial.metrics;
    if (!label || trial.control) return [];
    return { label, trial, flagged: isScored(trial) && flagged !== undefined ? flagged === 1 : undefined };
  });
}

/** Undefined with nothing to count. Repeats of a case are not new cases, so they do not narrow the interval. */
export function rateOf(entries: readonly Entry[], counts: (entry: Entry) => boolean | undefined): Rate | undefined {
  const scored = entries.filter(({ flagged }) => flagged !== undefined);
  if (scored.length === 0) return undefined;
  const { length: count } = scored.filter(counts);
  const value = count / scored.length;
  const { size } = new Set(scored.map(({ label }) => label.subject));
  const { low, high } = wilson(Math.round(value * size), size);
  return { count, of: scored.length, value, low: Math.min(low, value), high: Math.max(high, value) };
}
