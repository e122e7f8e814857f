import type { Lessons } from '@pan/learning';
import { defineVerb } from '../../verb.ts';
import { toBegin } from '../planning/open.ts';
import { CITES } from './memory.ts';

const SHOWN_PATTERNS = 10;

export const HARVEST = {
  experiment: { type: 'string', value: 'SLUG', summary: "Take an experiment's harvest, not this project's records" },
} as const;

const PATTERN = { type: 'string', value: 'ID', summary: 'As `pan learn` gives it', required: true } as const;

const learn = defineVerb({
  name: 'learn',
  summary: 'Rank the errors, gaps and repeated work on record, each with its evidence',
  flags: HARVEST,
  async run({ experiment }, context): Promise<Lessons> {
    const { planning } = await toBegin(context);
    if (experiment === undefined && planning.disk.exists(planning.folder))
      await (await import('@pan/workflow/cost')).catchUp(planning, { env: context.env });
    return (await import('@pan/learning')).learn(planning, { experiment, env: context.env });
  },
  async text({ patterns, unfounded, report }) {
    const { describePattern } = await import('@pan/learning');
    return [
      ...patterns.slice(0, SHOWN_PATTERNS).map((pattern) => {
        const { title, text } = describePattern(pattern);
        return `${title}\n${text.replace(/^/gm, '  ')}`;
      }),
      ...unfounded.map(({ pattern }) => `A suggestion names ${pattern}, which no record shows.`),
      report ? `${report} has all ${patterns.length}.` : 'No error, gap or repeated work is on record.',
    ].join('\n\n');
  },
});

const promote = defineVerb({
  name: 'learn promote',
  summary: 'Make a rule of a pattern, for the briefs of the agents that it concerns',
  flags: {
    pattern: PATTERN,
    scope: {
      type: 'string',
      choices: ['universal', 'internal'],
      summary: "In PAN's own source, `universal` ships with the next build (default internal)",
    },
    topic: { type: 'string', value: 'NAME', summary: 'The file that it goes in (default general)' },
    rule: { type: 'string', value: 'TEXT', summary: "What to do, in place of the optimizer's suggestion" },
    agent: { type: 'strings', value: 'NAME', summary: 'Whose briefs carry it, in place of the suggested agent' },
    cites: CITES,
    ...HARVEST,
  },
  personOnly: true,
  async run({ agent: agents, ...request }, context) {
    const { planning } = await toBegin(context);
    return (await import('@pan/learning')).promote(planning, { ...request, agents });
  },
  text: ({ id, file, rule, agents, cites, evidence, ships, uncounted, caution }) =>
    [
      `${id} is in ${file}, for ${agents.join(', ')}: ${rule}`,
      ...(cites.length > 0 ? [`It cites ${cites.join(', ')}.`] : []),
      `Evidence: ${evidence}.`,
      ...uncounted.map((why) => `Not counted: ${why}`),
      ships ? 'It ships with the next build of PAN.' : "It is in this project's briefs from now on.",
      ...(caution ? [caution] : []),
    ].join('\n'),
});

const unpromote = defineVerb({
  name: 'learn unpromote',
  summary: 'Take a promoted rule back',
  flags: { pattern: PATTERN, topic: { type: 'string', value: 'NAME', summary: 'Only if it is in this topic' } },
  personOnly: true,
  async run(request, context) {
    return (await import('@pan/learning')).unpromote((await toBegin(context)).planning, request);
  },
  text: ({ id, file, rule }) => `${id} is out of ${file}. It said: ${rule}`,
});

const listPromoted = defineVerb({
  name: 'learn list-promoted',
  summary: "List the rules that came with PAN, and this project's own",
  readOnly: true,
  async run(_, context) {
    return { learnings: (await import('@pan/learning')).listPromoted((await toBegin(context)).planning) };
  },
  text: ({ learnings }) =>
    learnings
      .map(({ id, scope, topic, shipped, agents, rule }) => {
        return `${id} (${shipped ? 'came with PAN' : scope}, ${topic}), for ${agents.join(', ')}\n  ${rule}`;
      })
      .join('\n') || 'Nothing is promoted.',
});

export const learnVerbs = [learn, promote, unpromote, listPromoted];
