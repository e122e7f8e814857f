import { PanError } from '@pan/store';
import type { JudgedMutant, MutationRun, Shard } from './run.ts';

export function parseShard(text: string): Shard {
  const [, index = 0, total = 0] = /^\s*(\d{1,4})\s*\/\s*(\d{1,4})\s*$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= total) return { index, total };
  throw new PanError('usage', `"${text}" is not a shard.`, { fix: 'Write it as 2/4, counting from 1.' });
}

/** The run that one machine would have made. It throws unless these are all the shards of one run, once each. */
export function mergeShards(runs: readonly MutationRun[]): MutationRun {
  const refuse = (message: string): never => {
    throw new PanError('shards_mismatched', message, {
      fix: 'Run every shard once, on one commit, with the same base, seed and sample.',
    });
  };
  const shardOf = ({ shard }: MutationRun): Shard => shard ?? { index: 1, total: 1 };
  const [first = refuse('There are no shards to merge.')] = runs;
  const { total } = shardOf(first);
  if (runs.some((run) => shardOf(run).total !== total)) refuse('The shards divide the run in different ways.');
  if (runs.some(({ subject, terms }) => subject !== first.subject || terms?.mode !== first.terms?.mode))
    refuse('The shards come from different changes or settings.');

  const ordered = Array.from({ length: total }, (_, at) => {
    const [run, twin] = runs.filter((one) => shardOf(one).index === at + 1);
    if (!run || twin) return refuse(`Shard ${at + 1}/${total} is ${run ? 'given twice' : 'missing'}.`);
    return run.mutants.length === Math.ceil((first.total - at) / total)
      ? run
      : refuse(`Shard ${at + 1}/${total} lacks mutants.`);
  });
  const { shard, ...shared } = first;
  return {
    ...shared,
    ...(first.terms && {
      terms: { ...first.terms, accepted: [...new Set(runs.flatMap(({ terms }) => terms?.accepted ?? []))].sort() },
    }),
    mutants: Array.from(
      { length: first.total },
      (_, at) => ordered[at % total]?.mutants[Math.floor(at / total)] as JudgedMutant,
    ),
    ignoredTests: [...new Set(runs.flatMap(({ ignoredTests }) => ignoredTests))].sort(),
  };
}
