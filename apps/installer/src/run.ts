import { type Env, hosts } from '@pan/adapters';
import { ioFailure, PanError } from '@pan/store';
import { apply } from './apply.ts';
import { type Questions, readOptions, USAGE } from './options.ts';
import { planHandover } from './plan-handover.ts';
import { planInstall } from './plan-install.ts';
import { planUninstall } from './plan-uninstall.ts';
import { Drafts } from './settings/drafts.ts';
import { describeOutcome, describePlan, isPending, type Job, outcomeAsJson } from './show.ts';
import { findTarget } from './target.ts';

export interface Surroundings {
  cwd: string;
  env: Env;
  /** The folder of the built CLI, which is copied into each installation. */
  runtime: string;
  out(text: string): void;
  err(text: string): void;
  /** Absent when nobody is there to ask. */
  ask?: Questions;
}

/** Runs `pan-install` and returns its exit code. */
export async function run(args: string[], surroundings: Surroundings): Promise<number> {
  try {
    if (!args.includes('--help') && !args.includes('-h')) return await planShowApply(args, surroundings);
    surroundings.out(USAGE);
    return 0;
  } catch (error) {
    const { code, message, fix } = expected(error);
    if (args.includes('--json')) surroundings.out(JSON.stringify({ ok: false, error: { code, message, fix } }));
    else surroundings.err(`${message}\n${fix}`);
    return 2;
  }
}

async function planShowApply(args: string[], { cwd, env, runtime, out, err, ask }: Surroundings): Promise<number> {
  const decline = (): number => {
    err('Nothing was changed.');
    return 1;
  };
  const options = await readOptions(args, ask);
  if (!options) return decline();

  // Every plan is made before any is applied, so that one unreadable file stops them all.
  const drafts = new Drafts();
  const jobs = (options.uninstall ? options.hosts.toReversed() : options.hosts).map((host): Job => {
    const target = findTarget(host, options, cwd, env);
    return { target, plan: options.uninstall ? planUninstall(target, drafts) : planInstall(target, drafts, runtime) };
  });
  const isHandingOver = options.uninstall && options.scope === 'local';
  for (const host of isHandingOver ? hosts.filter((other) => !options.hosts.includes(other)) : []) {
    const target = findTarget(host, options, cwd, env);
    const plan = planHandover(target, drafts);
    if (plan.length > 0) jobs.push({ target, plan });
  }
  if (!options.json) out(jobs.map((job) => describePlan(job, options)).join('\n'));

  const asks = ask && jobs.some(isPending) && !options.yes && !options.json && !options.dryRun;
  if (asks && !(await ask.confirm())) return decline();
  for (const { plan, target } of options.dryRun ? [] : jobs) await apply(plan, target.folder);
  out(options.json ? outcomeAsJson(jobs, options) : describeOutcome(jobs, options));
  return 0;
}

function expected(error: unknown): PanError {
  const known = error instanceof PanError ? error : ioFailure(error);
  if (!known) throw error;
  return known;
}
