import { resolve } from 'node:path';
import type { Env } from '@pan/adapters';
import { applyJobs, jobsToInstall, jobsToUninstall } from '@pan/adapters/install';
import { asPanError } from '@pan/store';
import { version } from '../package.json';
import { type Questions, readOptions, USAGE } from './options.ts';
import { describeOutcome, describePlan, isPending, outcomeAsJson } from './show.ts';

export interface Surroundings {
  cwd: string;
  env: Env;
  /** The folder of the built CLI, which is copied into each installation. */
  runtime: string;
  /** Aborted by Ctrl-C. */
  signal?: AbortSignal;
  out(text: string): void;
  err(text: string): void;
  /** Absent when nobody is there to ask. */
  ask?: Questions;
}

/** Runs `pan-install` and returns its exit code. */
export async function run(args: string[], surroundings: Surroundings): Promise<number> {
  const { out, err, signal } = surroundings;
  const json = args.includes('--json');
  try {
    if (args.includes('--help') || args.includes('-h')) out(json ? JSON.stringify({ help: USAGE }) : USAGE);
    else if (args.includes('--version')) out(json ? JSON.stringify({ version }) : version);
    else return await planShowApply(args, surroundings);
    return 0;
  } catch (thrown) {
    const { code, message, fix } = asPanError(thrown, signal);
    if (json) out(JSON.stringify({ ok: false, error: { code, message, fix } }));
    else err(`${message}\n${fix}`);
    return code === 'interrupted' ? 130 : 2;
  }
}

async function planShowApply(
  args: string[],
  { cwd, env, runtime, signal, out, err, ask }: Surroundings,
): Promise<number> {
  const options = await readOptions(args, ask);
  const { hosts, scope, configDir, uninstall, dryRun, yes, json } = options;
  const destination = { scope, configDir, env, cwd: resolve(cwd, options.cwd) };
  const jobs = uninstall ? jobsToUninstall(hosts, destination) : jobsToInstall(hosts, destination, runtime);
  if (!json) out(jobs.map((job) => describePlan(job, options)).join('\n'));

  if (ask && jobs.some(isPending) && !yes && !json && !dryRun && !(await ask.confirm())) {
    err('Nothing was changed.');
    return 1;
  }
  if (!dryRun) await applyJobs(jobs, signal);
  out(json ? outcomeAsJson(jobs, options) : describeOutcome(jobs, options));
  return 0;
}
