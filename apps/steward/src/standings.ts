import { type Row, type RunLog, score } from '@pan/harness';

/** How a scenario stands on one host, by the latest run that scored it. */
export interface Standing extends Pick<Row, 'scenario' | 'host' | 'model'> {
  /** `since` is the first of the runs in a row that it has failed. */
  failing?: { since: string; problem: string };
}

export function standingsIn(runs: readonly RunLog[]): Standing[] {
  const standings = new Map<string, Standing>();
  // An arm of a comparison is not the product as it ships.
  for (const log of runs.filter(({ arms }) => !arms)) {
    for (const { scenario, host, model, standing, problems } of score(log).rows) {
      if (standing === 'undecided') continue;
      const key = [scenario, host, model].join();
      const since = standings.get(key)?.failing?.since ?? log.startedAt;
      const failing = standing === 'finding' ? { since, problem: problems[0]?.text ?? '' } : undefined;
      standings.set(key, { scenario, host, model, failing });
    }
  }
  return [...standings.values()];
}
