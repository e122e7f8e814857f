import type { Applied } from '@pan/learning';
import { defineVerb } from '../../verb.ts';
import { toBegin, toEdit } from '../planning/open.ts';
import { HARVEST } from './learn.ts';

const apply = defineVerb({
  name: 'optimize apply',
  summary: "Add the optimizer's suggestions to the agents' memory, and log the hashes",
  flags: HARVEST,
  async run({ experiment }, context) {
    const { planning } = await toBegin(context);
    return { applied: await (await import('@pan/learning')).applySuggestions(planning, experiment) };
  },
  text: ({ applied }) =>
    applied
      ? `${describe(applied)}\n\`pan optimize revert\` takes it back.`
      : 'The memory has every suggestion already.',
});

const revert = defineVerb({
  name: 'optimize revert',
  summary: 'Take back what was applied, unless its file has changed since',
  args: { id: { summary: 'By default, the latest', arity: 'optional' } },
  async run({ id }, context) {
    return (await import('@pan/learning')).revertApplied((await toEdit(context)).planning, id);
  },
  text: describe,
});

const list = defineVerb({
  name: 'optimize list',
  summary: 'List what was applied',
  readOnly: true,
  async run(_, context) {
    return { applied: await (await import('@pan/learning')).listApplied((await toEdit(context)).planning) };
  },
  text: ({ applied }) => applied.map(describe).join('\n') || 'Nothing was applied.',
});

function describe({ id, at, reverted, changes }: Applied): string {
  const lines = changes.map(({ file, patterns, before, after }) => {
    return `  ${file}: ${patterns.join(', ')} (${before?.slice(0, 12) ?? 'no file'} to ${after.slice(0, 12)})`;
  });
  return [`${id}, applied on ${at.slice(0, 10)}${reverted ? ' and reverted' : ''}`, ...lines].join('\n');
}

export const optimizeVerbs = [apply, revert, list];
