import type { Clarifications } from '@pan/planning';
import { defineVerb, type Verb } from '../../verb.ts';
import { toBegin } from '../planning/open.ts';
import { columns } from '../text.ts';
import { needPerson } from './attended.ts';

const SCOPE = {
  phase: { type: 'string', value: 'N', summary: "The phase's number. Without it, the milestone being defined" },
} as const;

function logText({ questions, remaining, open }: Clarifications): string {
  const left = remaining > 0 && open.length > 0 ? `Open topics, the most open first: ${open.join(', ')}.` : '';
  return [
    ...questions.map(
      ({ number, question, recommended, answer, decided_by }) =>
        `${number}. ${question} → ${answer} (${decided_by}${answer === recommended ? '' : `; recommended: ${recommended}`})`,
    ),
    `Questions left: ${remaining}. ${left}`.trim(),
  ].join('\n');
}

const show = defineVerb({
  name: 'clarify',
  summary: 'Show the topics that a specification has to settle, and the questions asked so far',
  flags: SCOPE,
  readOnly: true,
  async run({ phase }, context) {
    const { planning, readClarifications, TOPICS } = await toBegin(context);
    return { ...readClarifications(planning, phase), topics: TOPICS };
  },
  text(log) {
    const scores: Record<string, string> = log.coverage;
    const rows = Object.entries(log.topics).map(([topic, test]) => [topic, scores[topic] ?? 'unscored', test]);
    return `${columns(rows)}\n\n${logText(log)}`;
  },
});

const TOPIC_LIST = { type: 'strings', value: 'TOPICS' } as const;
const listed = (values: string[] = []): string[] => values.flatMap((value) => value.split(/[\s,]+/)).filter(Boolean);

const score = defineVerb({
  name: 'clarify score',
  summary: 'Record how well each topic is settled',
  flags: {
    ...SCOPE,
    clear: { ...TOPIC_LIST, summary: 'Settled, or beside the point here. Separate topics by commas' },
    partial: { ...TOPIC_LIST, summary: 'Settled in part' },
    missing: { ...TOPIC_LIST, summary: 'Not settled' },
  },
  async run({ phase, clear, partial, missing }, context) {
    const { planning, scoreTopics } = await toBegin(context);
    return scoreTopics(planning, phase, { clear: listed(clear), partial: listed(partial), missing: listed(missing) });
  },
  text: logText,
});

const ask = defineVerb({
  name: 'clarify ask',
  summary: 'Log one of at most five questions, with the answer that stands until the user gives theirs',
  args: { topic: { summary: 'A topic that is partial or missing' }, question: { summary: 'The question' } },
  flags: { ...SCOPE, recommend: { type: 'string', value: 'TEXT', summary: 'The default answer', required: true } },
  async run({ phase, ...asked }, context) {
    const { planning, askQuestion } = await toBegin(context);
    return askQuestion(planning, phase, asked);
  },
  text: logText,
});

const answer = defineVerb({
  name: 'clarify answer',
  summary: "Log the user's answer to a question",
  args: { number: { summary: "The question's number" }, answer: { summary: 'The answer' } },
  flags: SCOPE,
  async run({ phase, number, answer }, context) {
    needPerson(context, 'An answer');
    const { planning, answerQuestion } = await toBegin(context);
    return answerQuestion(planning, phase, number, answer);
  },
  text: logText,
});

export const clarifyVerbs: Verb[] = [show, score, ask, answer];
