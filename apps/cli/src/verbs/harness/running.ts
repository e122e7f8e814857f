import { dirname, resolve } from 'node:path';
import type { Arm, Loaded, Model, RunLog, Score, Trial } from '@pan/harness';
import { isRepositoryRoot, writeAtomic } from '@pan/store';
import type { VerbContext } from '../../verb.ts';
import type { ReportInput, RunInput } from './flags.ts';
import { modelFrom } from './model.ts';

/** The repository around `cwd` or, outside one, `cwd` itself. */
export function rootOf(cwd: string, folder = cwd): string {
  if (isRepositoryRoot(folder)) return folder;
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
  const model = await modelFrom(input, rootOf(context.cwd), context);
  const loaded = await loadFiles(paths, input, context);
  return reported(await runLoaded({ ...loaded, model }, input, context, matchup), input, context);
}

export async function loadFiles(paths: string[], { scenario }: RunInput, { cwd }: VerbContext): Promise<Loaded> {
  return (await import('@pan/harness')).loadScenarios(paths.length > 0 ? paths : ['.'], cwd, scenario);
}

/** Runs scenarios, and adds the run to the ledger. */
export async function runLoaded(
  { scenarios, source, model }: Loaded & { model: Model | undefined },
  input: RunInput,
  context: VerbContext,
  matchup?: Matchup,
): Promise<RunLog> {
  const { addToLedger, run } = await import('@pan/harness');
  const { host, repeat, seed, shard, jobs, keep, controls = !matchup, 'until-decided': untilDecided } = input;
  const ran = await run(scenarios, {
    ...{ host, repeat, seed, shard, jobs, keep, controls, untilDecided, model },
    arms: matchup?.arms,
    signal: context.signal,
    onTrial: (trial) => context.progress(lineFor(trial)),
  });
  const log = { ...ran, source: { ...source, verb: matchup?.verb } };
  // A run may have been paid for, so its result is given even where it cannot be kept.
  await addToLedger(rootOf(context.cwd), log).catch(({ message }) =>
    context.progress(`The run is not in the ledger. ${message}`),
  );
  return log;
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
