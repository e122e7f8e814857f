import { type Model, type RunLog, type RunOptions, run, type Scenario, type Trial } from '@pan/harness';
import { type Estate, trunkOf } from '../estate.ts';
import { leftThisMonth, onDuty } from '../rails/spending.ts';
import { settingsAt } from '../settings.ts';
import { Meter } from './meter.ts';

/** What every trial of one command shares: the model, and with it the budget. */
export type Bench = Pick<RunOptions, 'model' | 'signal' | 'onTrial'> & Pick<Payment, 'host'>;

/** The model that a person has agreed to pay for. */
export interface Payment {
  /** A model that refuses to spend more than this. */
  modelFor(maxUsd: number): Model;
  maxUsd: number;
  host?: string | undefined;
  signal?: AbortSignal | undefined;
  onTrial?(trial: Trial): void;
}

/** Gives `work` a model under the monthly cap and the kill switch, and books what it costs under `run`. */
export function withBench<T>(
  estate: Estate,
  run: string,
  { modelFor, maxUsd, host, signal, onTrial }: Payment,
  work: (bench: Bench, meter: Meter) => Promise<T>,
): Promise<T> {
  return onDuty(estate, signal, async (signal) => {
    const settings = await settingsAt(estate.project.repo, await trunkOf(estate));
    const capUsd = Math.min(maxUsd, await leftThisMonth(estate, settings.monthly_usd));
    const meter = new Meter(estate, run, capUsd, onTrial);
    try {
      return await work({ model: modelFor(capUsd), host, signal, onTrial: meter.count }, meter);
    } finally {
      await meter.booked;
    }
  });
}

export async function measure(bench: Bench, scenarios: readonly Scenario[], options: RunOptions): Promise<RunLog> {
  const log = await run(scenarios, { controls: false, ...bench, ...options });
  bench.signal?.throwIfAborted();
  return log;
}
