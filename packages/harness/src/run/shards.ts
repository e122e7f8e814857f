import { hash, randomUUID } from 'node:crypto';
import { PanError } from '@pan/store';
import type { RunLog, Shard } from './log.ts';
import type { Unit } from './plan.ts';

/** The share of a plan that `i/n` names, counting from 1. */
export function shardOf(units: readonly Unit[], spelled: string): { shard: Shard; units: Unit[] } {
  const [, index = 0, count = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(spelled)?.map(Number) ?? [];
  if (index < 1 || index > count) {
    throw new PanError('usage', `${JSON.stringify(spelled)} is not a shard.`, { fix: 'Give i/n, from 1/n to n/n.' });
  }
  const names = units
    .flat()
    .map(({ scenario, host, arm, control, seed }) => [scenario.id, host, arm?.id, control?.id, seed]);
  const plan = hash('sha256', JSON.stringify(names)).slice(0, 16);
  return { shard: { index, count, plan }, units: units.filter((_, place) => place % count === index - 1) };
}

/** The whole run, from all of its shards. A missing or doubled shard would bend every rate, so it is refused. */
export function merge(logs: readonly RunLog[]): RunLog {
  const refuse = (problem: string): never => {
    throw new PanError('bad_shards', problem, { fix: 'Give each shard of one run exactly once.' });
  };
  const [first] = logs;
  if (!first?.shard) return refuse(first ? `The run ${first.id} is not a shard.` : 'There is nothing to merge.');
  const { count, plan } = first.shard;
  const stranger = logs.find(({ shard }) => shard?.plan !== plan || shard.count !== count);
  if (stranger) refuse(`The runs ${first.id} and ${stranger.id} were not planned alike.`);
  const edited = logs.find(({ source }) => source?.digest !== first.source?.digest);
  if (edited) refuse(`The runs ${first.id} and ${edited.id} come from different scenario files.`);
  for (let index = 1; index <= count; index++) {
    const { length } = logs.filter(({ shard }) => shard?.index === index);
    if (length !== 1) refuse(`Shard ${index}/${count} is ${length === 0 ? 'missing' : 'given more than once'}.`);
  }
  const [startedAt = first.startedAt] = logs.map((log) => log.startedAt).sort();
  const trials = logs.flatMap((log) => log.trials).sort((a, b) => a.repeat - b.repeat);
  return { ...first, id: randomUUID(), startedAt, shard: undefined, trials };
}
