import { randomUUID } from 'node:crypto';
import type { Scenario } from '../scenario.ts';
import type { RunLog, Trial } from './log.ts';
import { type PlanOptions, plan } from './plan.ts';
import { runTrial, type TrialOptions } from './trial.ts';

export interface RunOptions extends PlanOptions, TrialOptions {}

export async function run(scenarios: readonly Scenario[], options: RunOptions = {}): Promise<RunLog> {
  const startedAt = new Date().toISOString();
  const trials: Trial[] = [];
  for (const assignment of plan(scenarios, options)) trials.push(await runTrial(assignment, options));
  return { version: 1, id: randomUUID(), startedAt, trials };
}
