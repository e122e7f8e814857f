import type { Env } from '@pan/adapters';
import { PanError } from '@pan/store';
import { apply } from './apply.ts';
import { type Options, parseOptions, USAGE } from './options.ts';
import { planInstall } from './plan-install.ts';
import { planUninstall } from './plan-uninstall.ts';
import { describeOutcome, describePlan, planAsJson } from './show.ts';
import { findTarget } from './target.ts';

export interface Surroundings {
  cwd: string;
  env: Env;
  /** The folder of the built CLI, which is copied into each installation. */
  runtime: string;
  out(text: string): void;
  err(text: string): void;
  /** Absent when nobody is there to ask. */
  confirm?(question: string): Promise<boolean>;
}

/** Runs `pan-install` and returns its exit code. */
export async function run(args: string[], surroundings: Surroundings): Promise<number> {
  try {
    if (!args.includes('--help') && !args.includes('-h')) return await planShowApply(parseOptions(args), surroundings);
    surroundings.out(USAGE);
    return 0;
  } catch (error) {
    const { code, message, fix } = expected(error);
    if (args.includes('--json')) surroundings.out(JSON.stringify({ ok: false, error: { code, message, fix } }));
    else surroundings.err(`${message}\n${fix}`);
    return 2;
  }
}

async function planShowApply(
  options: Options,
  { cwd, env, runtime, out, err, confirm }: Surroundings,
): Promise<number> {
  const target = findTarget(options, cwd, env);
  const plan = options.uninstall ? planUninstall(target) : planInstall(target, runtime);
  if (!options.json) out(describePlan(plan, target));

  const pending = plan.some(({ action }) => action !== 'keep');
  const asks = confirm && pending && !options.yes && !options.json && !options.dryRun;
  if (asks && !(await confirm('Go ahead?'))) {
    err('Nothing was changed.');
    return 1;
  }
  if (!options.dryRun) await apply(plan, target.folder);
  out(options.json ? planAsJson(plan, target, options) : describeOutcome(target, options, pending));
  return 0;
}

function expected(error: unknown): PanError {
  if (error instanceof PanError) return error;
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  return new PanError('file_system', error.message, {
    fix: 'Put that right and run the same command again. It finishes whatever is left.',
  });
}
