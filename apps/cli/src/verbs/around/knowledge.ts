import type { Passage } from '@pan/workflow/hindsight';
import { defineVerb, type Verb } from '../../verb.ts';
import { PHASE } from '../gates/reporting.ts';
import { toBegin, toEdit } from '../planning/open.ts';
import { paragraphs } from '../text.ts';

/** Indented, so that nothing in a passage can pass for a citation. */
const quoted = ({ file, line, end_line, text }: Passage): string =>
  `${file}:${line}-${end_line}\n${text.replace(/^/gm, '  ')}`;

const ask = defineVerb({
  name: 'knowledge ask',
  summary: 'Find the passages of the plans and docs that bear on a question, with citations',
  args: { question: { summary: 'In plain words', arity: 'rest' } },
  flags: { limit: { type: 'number', value: 'COUNT', summary: 'The most passages to show (default 8)' } },
  readOnly: true,
  async run({ question, limit }, context) {
    const { retrieve } = await import('@pan/workflow/hindsight');
    return retrieve((await toBegin(context)).planning, question.join(' '), limit);
  },
  text: ({ sources, searched }) =>
    paragraphs(...sources.map(quoted)) || `None of the ${searched} files has those words.`,
});

const discuss = defineVerb({
  name: 'knowledge discuss',
  summary: 'Show the running discussion of a phase, or add a turn to it',
  args: PHASE,
  flags: {
    question: { type: 'string', value: 'TEXT', summary: 'What was asked' },
    answer: { type: 'string', value: 'TEXT', summary: 'What was answered' },
  },
  async run({ phase, question, answer }, context) {
    const library = await import('@pan/workflow/hindsight');
    const turn = (question ?? answer) === undefined ? undefined : { question: question ?? '', answer: answer ?? '' };
    return library.discuss((await toEdit(context)).planning, phase, turn);
  },
  text: ({ file, turns, text }, { input }) => (input.question ? `Added turn ${turns} to ${file}.` : text.trimEnd()),
});

const playbook = defineVerb({
  name: 'knowledge playbook',
  summary: 'Gather the decisions, deviations and causes of bugs that a playbook is written from',
  readOnly: true,
  async run(_, context) {
    const { lessonsIn } = await import('@pan/workflow/hindsight');
    const { planning } = await toEdit(context);
    return { file: `${planning.folder}/playbook.md`, sources: lessonsIn(planning) };
  },
  text: ({ file, sources }) =>
    sources.length > 0 ? paragraphs(...sources.map(quoted), `The playbook is ${file}.`) : 'Nothing is recorded yet.',
});

export const knowledgeVerbs: Verb[] = [ask, discuss, playbook];
