import type { Trial } from '@pan/harness';
import { MAIN, tokensFrom } from '@pan/usage';
import type { Estate } from '../estate.ts';
import { ledgerOf } from '../rails/spending.ts';

/** Books the dollars of each trial as it ends, so that the month's total holds after a kill too. */
export class Meter {
  usd = 0;
  trouble: string | undefined;
  booked: Promise<unknown> = Promise.resolve();
  #trials = 0;

  constructor(
    private readonly estate: Estate,
    private readonly run: string,
    readonly capUsd: number,
    private readonly onTrial?: (trial: Trial) => void,
  ) {}

  readonly count = (trial: Trial): void => {
    const { usd = 0, turns: requests = 0 } = trial.metrics;
    const { run } = this;
    // A trial knows its cost, but not which models it asked or how its tokens divide.
    const what = { agent: MAIN, model: 'trials', tokens: tokensFrom(() => 0), requests, usd };
    const usage = { session: `${run}/${++this.#trials}`, at: new Date().toISOString(), ...what };
    this.usd += usd;
    this.booked = this.booked.then(() => ledgerOf(this.estate).book('harness', [usage], { run }));
    if (trial.status !== 'passed' && trial.status !== 'failed') this.trouble = trial.reason;
    this.onTrial?.(trial);
  };
}
