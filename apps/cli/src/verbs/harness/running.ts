import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Arm, RunLog, Score, Trial } from '@pan/harness';
import { writeAtomic } from '@pan/store';
import type { VerbContext } from '../../verb.ts';
import type { ReportInput, RunInput } from './flags.ts';
import { modelFrom } from './model.ts';

/** The repository around `cwd` or, outside one, `cwd` itself. */
export function rootOf(cwd: string, folder = cwd): string {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? cwd : rootOf(cwd, dirname(folder));
}

export interface Matchup {
  arms: Arm[];
  /** The words after `pan harness` that ask for it. */
  verb: string;
}

export async function runFiles(
  paths: string[],
  input: RunInput,
  context: VerbContext,
  matchup?: Matchup,
): Promise<Score> {
  const { addToLedger, loadScenarios, run } = await import('@pan/harness');
  const root = rootOf(context.cwd);
  const model = await modelFrom(input, root, context);
  const { scenarios, source } = await loadScenarios(paths.length > 0 ? paths : ['.'], context.cwd, input.scenario);
  const { host, repeat, seed, shard, jobs, keep, controls = !matchup, 'until-decided': untilDecided } = input;
  const ran = await run(scenarios, {
    ...{ host, repeat, seed, shard, jobs, keep, controls, untilDecided, model },
    arms: matchup?.arms,
    signal: context.signal,
    onTrial: (trial) => context.progress(lineFor(trial)),
  });
  const log = { ...ran, source: { ...source, verb: matchup?.verb } };
  await addToLedger(root, log);
  return reported(log, input, context);
}

/** Scores a log, and writes the files that were asked for. */
export async function reported(log: RunLog, { out, junit, html }: ReportInput, { cwd }: VerbContext): Promise<Score> {
  const { renderReport, score } = await import('@pan/harness');
  const scored = score(log);
  if (out) await writeAtomic(resolve(cwd, out), `${JSON.stringify(log)}\n`);
  if (junit) await writeAtomic(resolve(cwd, junit), renderReport(scored, 'junit'));
  if (html) await writeAtomic(resolve(cwd, html), renderReport(scored, 'html'));
  return scored;
}

function lineFor({ scenario, host, arm, control, seed, status, metrics }: Trial): string {
  const name = [scenario, host, arm, control ? `control ${control.id}` : `seed ${seed}`].filter(Boolean).join(', ');
  return `${name}: ${control && status === 'failed' ? 'turned red' : status} (${metrics.seconds?.toFixed(1)} s)`;
}
