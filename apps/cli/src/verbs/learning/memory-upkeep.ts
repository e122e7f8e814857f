import { PanError, wholeNumber } from '@pan/store';
import { defineVerb } from '../../verb.ts';
import { toEdit } from '../planning/open.ts';
import { columns } from '../text.ts';
import { installerFor } from './installer.ts';
import { AGENT, DAYS, openMemory } from './memory.ts';

const KEPT_DECISIONS = 12;
const APPLY = { type: 'boolean', summary: 'Do it. Without this, only say what would be done' } as const;

const list = defineVerb({
  name: 'memory list',
  summary: "List the agents' logs, and how much of them is used",
  readOnly: true,
  async run(_, context) {
    const { listMemory, planning } = await openMemory(context);
    return listMemory(planning);
  },
  text: ({ agents, not_loaded, usage }) =>
    [
      ...agents.map(({ agent, entries }) => `${agent}: ${entries}`),
      `${usage.entries} in all: ${usage.with_evidence} with evidence, ${usage.cited} cited, ${usage.never_used} never used.`,
      ...(not_loaded.length > 0 ? [`Not read as memory: ${not_loaded.join(', ')}.`] : []),
    ].join('\n'),
});

const budget = defineVerb({
  name: 'memory budget',
  summary: 'Estimate what the whole memory would add to prompts',
  readOnly: true,
  async run(_, context) {
    const { memoryBudget, planning } = await openMemory(context);
    return memoryBudget(planning);
  },
  text: ({ agents, tokens, brief_tokens }) =>
    `${columns(agents.map((one) => [one.agent, `${one.tokens} tokens`]))}
About ${tokens} tokens in all. A brief carries at most ${brief_tokens}, of its own agent's.`.trim(),
});

const compact = defineVerb({
  name: 'memory compact',
  summary: "Archive all but an agent's latest lessons",
  args: { ...AGENT, max: { summary: 'How many to keep (default 500)', arity: 'optional' } },
  async run({ agent, max }, context) {
    const { Memory, planning } = await openMemory(context);
    return new Memory(planning, agent).compact(max === undefined ? undefined : countIn(max));
  },
  text: ({ file, kept, archived }) => `${file} keeps ${kept}, and ${archived} are archived.`,
});

const prune = defineVerb({
  name: 'memory prune',
  summary: 'Archive the lessons whose code is gone, or that go unused',
  args: { agent: { summary: 'By default, every agent', arity: 'optional' } },
  flags: { apply: APPLY, days: DAYS },
  async run(options, context) {
    const { pruneMemory, planning } = await openMemory(context);
    return pruneMemory(planning, options);
  },
  text: ({ applied, pruned }) =>
    outcome(
      pruned.map(({ agent, text, why }) => `${agent}: ${text} (${why})`),
      applied,
      'archived',
    ),
});

const optimize = defineVerb({
  name: 'memory optimize',
  summary: 'Archive repeats and old decisions from the state, which every session reads',
  flags: { apply: APPLY, keep: { type: 'number', value: 'N', summary: 'How many decisions stay (default 12)' } },
  async run({ apply, keep = KEPT_DECISIONS }, context) {
    const { trimState, planning } = await toEdit(context);
    return trimState(planning, { apply, keep: wholeNumber('--keep', keep) });
  },
  text: ({ applied, repeats, older, archive }) =>
    outcome([...repeats.map((text) => `${text} (a repeat)`), ...older], applied, `moved to ${archive}`),
});

const rebuild = defineVerb({
  name: 'memory rebuild',
  summary: "Derive the state's position and PAN's part of each host's instructions again",
  flags: { apply: APPLY },
  async run({ apply }, context) {
    const { planning } = await toEdit(context);
    return (await import('@pan/learning')).rebuildMemory(planning, { apply, install: installerFor(context) });
  },
  text: ({ applied, stale }) => outcome(stale, applied, 'written again'),
});

function countIn(typed: string): number {
  if (/^\d+$/.test(typed)) return Number(typed);
  throw new PanError('usage', `"${typed}" is not a number to keep.`, { fix: 'Give a whole number.' });
}

function outcome(lines: readonly string[], applied: boolean, done: string): string {
  if (lines.length === 0) return 'There is nothing to do.';
  return [applied ? `These were ${done}:` : `With --apply, these would be ${done}:`, ...lines].join('\n  ');
}

export const upkeepVerbs = [list, budget, compact, prune, optimize, rebuild];
