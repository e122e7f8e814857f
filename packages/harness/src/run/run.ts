import { randomUUID } from 'node:crypto';
import { PanError, wholeNumber } from '@pan/store';
import { DEFAULT_TARGET, type Scenario } from '../scenario.ts';
import { compare } from '../score/compare.ts';
import { sequentialStanding } from '../score/standing.ts';
import { isScored, type RunLog, type Trial } from './log.ts';
import { type PlanOptions, plan, type Unit } from './plan.ts';
import { shardOf } from './shards.ts';
import { runTrial, type TrialOptions } from './trial.ts';

export interface RunOptions extends PlanOptions, TrialOptions {
  /** Repeats until a sequential test decides, and at most `repeat` times, which then defaults to 50. */
  untilDecided?: boolean | undefined;
  /** `i/n`: only this machine's share of the trials. */
  shard?: string | undefined;
  /** How many trials may run at once. The default is 1. */
  jobs?: number | undefined;
  onTrial?(trial: Trial): void;
}

const UNTIL_DECIDED_REPEAT = 50;
const MAX_UNSCORED_IN_A_ROW = 3;

/** Runs the trials and says what happened. What that means is for `score`. If aborted, it gives those that ended. */
export async function run(scenarios: readonly Scenario[], options: RunOptions = {}): Promise<RunLog> {
  const { untilDecided, jobs = 1, arms, signal } = options;
  wholeNumber('jobs', jobs, { min: 1, max: 256 });
  if (untilDecided && options.shard) {
    throw new PanError('usage', 'A shard cannot know when the whole run is decided.', {
      fix: 'Give shards a fixed number of repeats. powerN says how many.',
    });
  }
  const planned = plan(scenarios, { ...options, repeat: options.repeat ?? (untilDecided ? UNTIL_DECIDED_REPEAT : 1) });
  if (planned.length === 0) {
    throw new PanError('usage', 'There is no trial to run.', { fix: 'Give a scenario that names one of the hosts.' });
  }
  const { units, shard } = options.shard ? shardOf(planned, options.shard) : { units: planned, shard: undefined };
  const log: RunLog = {
    version: 1,
    id: randomUUID(),
    startedAt: new Date().toISOString(),
    scenarios: scenarios.map(({ id, covers = [], paid = false, target = DEFAULT_TARGET, corpus }) => ({
      id,
      covers,
      paid,
      target,
      corpus,
    })),
    arms: arms?.map(({ id }) => id),
    untilDecided,
    shard,
    trials: [],
  };

  // Trials are kept in the order of the plan: by when they end, quick failures would be seen before slow passes.
  const results: Trial[][] = [];
  const queue = units.entries();
  let settled = 0;
  const decided = new Set<string>();
  const isNeedless = (unit: Unit): boolean => {
    const [{ scenario, host, control, repeat }] = unit;
    if (!untilDecided || control || repeat === 0) return false;
    const series = `${scenario.id} ${host}`;
    if (!decided.has(series) && isDecided(log, unit)) decided.add(series);
    return decided.has(series);
  };
  const work = async (): Promise<void> => {
    for (const [index, unit] of queue) {
      const trials: Trial[] = [];
      for (const assignment of isNeedless(unit) ? [] : unit) {
        trials.push(await runTrial(assignment, options));
        options.onTrial?.(trials.at(-1) as Trial);
      }
      results[index] = trials;
      while (results[settled]) log.trials.push(...(results[settled++] ?? []));
    }
  };
  for (const worker of await Promise.allSettled(Array.from({ length: jobs }, work))) {
    if (worker.status === 'rejected' && !signal?.aborted) throw worker.reason;
  }
  return { ...log, trials: results.flat(), ...(settled < units.length && { interrupted: true }) };
}

function isDecided(log: RunLog, [{ scenario, host }]: Unit): boolean {
  const series = log.trials.filter((trial) => trial.scenario === scenario.id && trial.host === host && !trial.control);
  // Such as with no budget left. Going on would decide nothing.
  const latest = series.slice(-MAX_UNSCORED_IN_A_ROW);
  if (latest.length === MAX_UNSCORED_IN_A_ROW && !latest.some(isScored)) return true;
  if (log.arms && log.arms.length > 1) return compare(log).every(({ verdict }) => verdict !== 'undecided');
  return sequentialStanding(series, scenario.target ?? DEFAULT_TARGET) !== 'undecided';
}
