import { resolve } from 'node:path';
import type { Report } from '@pan/gates';
import type { MutationRun } from '@pan/gates/mutation';
import { PanError, readText, writeAtomic } from '@pan/store';

interface MergeOptions {
  cwd: string;
  mode: 'gate' | undefined;
  accept: string[] | undefined;
}

/** Joins the report files of all shards, and judges them as one run. */
export async function mergeMutationReports(
  files: readonly string[],
  { cwd, mode, accept }: MergeOptions,
): Promise<{ report: Report; run: MutationRun }> {
  const { fromSchemaReport, judgeRun, mergeShards } = await import('@pan/gates/mutation');
  const read = async (name: string): Promise<MutationRun> => {
    const text = await readText(resolve(cwd, name));
    if (text === undefined) throw new PanError('usage', `There is no ${name}.`, { fix: 'Check the path.' });
    return fromSchemaReport(text, name);
  };
  const run = mergeShards(await Promise.all(files.map(read)));
  return { report: judgeRun(run, mode, accept), run };
}

/** Writes the run to `file`, if one is named, and gives its counts and its mutants. */
export async function publishMutants(run: MutationRun, file: string | undefined): Promise<object> {
  const { tally, toSchemaReport } = await import('@pan/gates/mutation');
  if (file) await writeAtomic(file, `${JSON.stringify(toSchemaReport(run))}\n`);
  const mutants = run.mutants.map(({ start, end, ...mutant }) => mutant);
  return { shard: run.shard, counts: tally(run.mutants), mutants, ignored_tests: run.ignoredTests };
}
