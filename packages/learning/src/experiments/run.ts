import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findInstallation, findProgram, hostNamed } from '@pan/adapters';
import {
  type AutodevOptions,
  type AutodevResult,
  findStopFile,
  type StopReason as LoopStop,
  runAutodev,
} from '@pan/autodev';
import { PanError, wholeNumber, writeAtomic } from '@pan/store';
import { openProject } from '@pan/workflow';
import type { Installer } from '../installer.ts';
import { type Experiment, FILES, refuseIfRunning } from './experiment.ts';
import { lastFailures, MOST_FAILURES } from './next.ts';
import { fromIdea } from './source.ts';
import { statusOf } from './status.ts';

const TIMEOUT_SECONDS = 30 * 60;
const LONGEST_SECONDS = 20 * 24 * 3600;

export type StopReason =
  'success' | 'budget_exhausted' | 'timeout' | 'circuit_breaker' | 'manual_stop' | 'needs_human' | 'host_error';

const REASONS: Record<LoopStop, StopReason> = {
  complete: 'success',
  max_units: 'budget_exhausted',
  budget_usd: 'budget_exhausted',
  forecast_exceeded: 'budget_exhausted',
  timeout: 'timeout',
  breaker: 'circuit_breaker',
  no_progress: 'circuit_breaker',
  aborted: 'manual_stop',
  needs_human: 'needs_human',
  spec_conflict: 'needs_human',
  host_error: 'host_error',
};

export interface RunOptions
  extends Pick<AutodevOptions, 'maxUsd' | 'autonomy' | 'env' | 'signal' | 'onEvent' | 'clock'> {
  /** This and the next are the manifest's, unless they are given. */
  runtime?: string | undefined;
  budget?: number | undefined;
  timeoutSeconds?: number | undefined;
  install: Installer;
}

/** How the last start ended. */
export interface Outcome {
  stop_reason: StopReason;
  message: string;
  ended_at: string;
  elapsed_ms: number;
  budget: number;
}

export type ExperimentRun = Outcome & Pick<AutodevResult, 'run' | 'branch' | 'cost_usd' | 'units'> & { points: number };

/** Takes the idea through the unattended loop. A run that was stopped goes on from where it was. */
export async function runExperiment(experiment: Experiment, options: RunOptions): Promise<ExperimentRun> {
  const { runtime = experiment.runtime, timeoutSeconds = TIMEOUT_SECONDS, install, budget: given, ...rest } = options;
  const [host, budget] = [hostNamed(runtime), wholeNumber('The budget', given ?? experiment.budget, { min: 1 })];
  const env = { ...(options.env ?? process.env), PAN_PLANNING_DIR: undefined };
  if (!(timeoutSeconds > 0 && timeoutSeconds <= LONGEST_SECONDS))
    throw new PanError('usage', `--timeout cannot be ${timeoutSeconds}.`, { fix: 'Give seconds, for up to 20 days.' });
  if (!findProgram(host, env))
    throw new PanError('program_missing', `${host.name} is not on the PATH.`, {
      fix: 'Install it, or give --runtime.',
    });
  if (!existsSync(join(experiment.path, '.git')))
    throw new PanError('not_a_repository', `${experiment.path} has lost its repository.`, { fix: 'Make a new one.' });
  await refuseIfRunning(experiment);
  if (!findInstallation(host, { root: experiment.path, env })) await install(host, experiment.path);

  const project = await openProject({ cwd: experiment.path });
  const start = options.clock?.now() ?? Date.now();
  const began = new Date(start).toISOString();
  const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const signal = AbortSignal.any([timeout, ...(options.signal ? [options.signal] : [])]);
  const limits = { unitTimeoutMs: 2000 * timeoutSeconds, maxHours: timeoutSeconds / 3600 };
  const loop = { ...rest, ...limits, host, env, signal, source: fromIdea({ budget, began }) };
  let result: AutodevResult;
  do result = await runAutodev(project, loop);
  while (deservesAnotherTry(result, began));

  const { run, branch, cost_usd, units } = result;
  const stop_reason = result.stop_reason === 'aborted' && timeout.aborted ? 'timeout' : REASONS[result.stop_reason];
  const ownWords: Partial<Record<StopReason, string>> = {
    timeout: `The run has had its ${timeoutSeconds} seconds. The same command goes on from here.`,
    manual_stop: 'It was asked to stop. The same command goes on from here.',
  };
  const message = ownWords[stop_reason] ?? result.message;
  const end = options.clock?.now() ?? Date.now();
  const outcome: Outcome = {
    stop_reason,
    message,
    ended_at: new Date(end).toISOString(),
    elapsed_ms: end - start,
    budget,
  };
  await writeAtomic(join(experiment.path, FILES.outcome), `${JSON.stringify(outcome, null, 2)}\n`);
  // Not on the record, which outlasts the file.
  const stopFile = findStopFile(project.planning);
  if (stopFile) outcome.message += ` It starts nothing while its ${stopFile} is there.`;
  return { ...outcome, points: (await statusOf(experiment)).points, run, branch, cost_usd, units };
}

/** The loop gives up at a host's second crash in a row, and an experiment has three tries. */
function deservesAnotherTry({ stop_reason, units }: AutodevResult, began: string): boolean {
  const failures = lastFailures(units, began);
  const hasCrashed = units.at(-1) === failures.at(-1) && failures.at(-1)?.failure === 'host_crash';
  return stop_reason === 'host_error' && hasCrashed && failures.length < MOST_FAILURES;
}
