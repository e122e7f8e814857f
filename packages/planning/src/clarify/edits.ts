import { PanError } from '@pan/store';
import { applyEdit, rewriteOrCreateFile, today } from '../edits/change.ts';
import { entryText } from '../text/entry.ts';
import { putRow } from '../text/rows.ts';
import type { Planning } from '../tree/planning.ts';
import { type Clarifications, MAX_QUESTIONS, QUESTIONS, type Question, readClarifications, SCORES } from './log.ts';
import { COVERAGES, type Coverage, TOPICS, topicNamed } from './topics.ts';

/** Records how well the specification covers each topic. Every topic gets one score. */
export async function scoreTopics(
  planning: Planning,
  phase: string | undefined,
  scores: Partial<Record<Coverage, readonly string[]>>,
): Promise<Clarifications> {
  const given = COVERAGES.flatMap((score) => (scores[score] ?? []).map((name) => [topicNamed(name), score] as const));
  const wrong = Object.keys(TOPICS).filter((topic) => given.filter(([name]) => name === topic).length !== 1);
  if (wrong.length > 0) {
    throw new PanError('usage', `These topics have no score, or two: ${wrong.join(', ')}.`, {
      fix: 'List each topic once, under --clear, --partial or --missing.',
    });
  }
  return editLog(planning, phase, ({ file }, text) => given.reduce((log, row) => putRow(log, file, SCORES, row), text));
}

/** Takes one question from the budget, before it is put to the user. The recommendation stands until they answer. */
export async function askQuestion(
  planning: Planning,
  phase: string | undefined,
  asked: { topic: string; question: string; recommend: string },
): Promise<Clarifications> {
  const topic = topicNamed(asked.topic);
  const [question, answer] = [entryText(asked.question, 'question'), entryText(asked.recommend, 'recommendation')];
  return editLog(planning, phase, ({ file, coverage, questions, remaining }, text) => {
    if (questions.some((earlier) => earlier.question === question)) return text;
    if (remaining === 0) {
      throw new PanError('questions_spent', `All ${MAX_QUESTIONS} questions have been asked.`, {
        fix: 'Ask no more. Choose what is easiest to undo, and write it down as an assumption.',
        file,
      });
    }
    if (coverage[topic] === undefined || coverage[topic] === 'clear') {
      throw new PanError('usage', `The topic ${topic} is ${coverage[topic] ? 'scored as clear' : 'not scored'}.`, {
        fix: 'Ask only about what `pan clarify score` has recorded as partial or missing.',
        file,
      });
    }
    const number = 1 + Math.max(0, ...questions.map((earlier) => earlier.number || 0));
    return withQuestion(text, file, {
      number,
      date: today(),
      topic,
      question,
      recommended: answer,
      answer,
      decided_by: 'default',
    });
  });
}

export async function answerQuestion(
  planning: Planning,
  phase: string | undefined,
  number: string,
  words: string,
): Promise<Clarifications> {
  const answer = entryText(words, 'answer');
  return editLog(planning, phase, ({ file, questions }, text) => {
    const asked = questions.find((question) => question.number === Number(number));
    if (asked) return withQuestion(text, file, { ...asked, date: today(), answer, decided_by: 'user' });
    throw new PanError('unknown_question', `${file} has no question ${number}.`, {
      fix: 'Log a question with `pan clarify ask` first. For a phase, give --phase.',
    });
  });
}

function withQuestion(text: string, file: string, asked: Question): string {
  const { number, date, topic, question, recommended, answer, decided_by } = asked;
  return putRow(text, file, QUESTIONS, [String(number), date, topic, question, recommended, answer, decided_by]);
}

async function editLog(
  planning: Planning,
  phase: string | undefined,
  edit: (log: Clarifications, text: string) => string,
): Promise<Clarifications> {
  await applyEdit(planning, () => {
    const log = readClarifications(planning, phase);
    return {
      steps: rewriteOrCreateFile(planning, log.file, '# Clarifications\n', (text) => edit(log, text)),
      result: {},
    };
  });
  return readClarifications(planning, phase);
}
