import type { Source } from '../checks/decisions.ts';
import { error, type Problem, warning } from '../checks/problem.ts';
import { outline } from '../text/outline.ts';
import { itemsIn, plain } from '../text/syntax.ts';
import { columnOf, tablesIn } from '../text/table.ts';

export interface Answer {
  number: string;
  answer: string;
  source: string;
  confidence: string;
  line: number;
}

export function isUnknown(answer: string): boolean {
  return /^unknown\b/i.test(answer);
}

const MOST_QUESTIONS = 5;

/** Research answers a few questions that block the work. More than that is a survey, which has no end. */
export function checkQuestions(questions: Source): Problem[] {
  const [{ length }, { file }] = [questionsIn(questions), questions];
  if (length === 0) {
    const fix = 'Write the questions as a numbered list.';
    return [error('questions_missing', { message: 'The file asks no question.', fix, file })];
  }
  const fix = `Keep the ${MOST_QUESTIONS} that block the most.`;
  return length > MOST_QUESTIONS
    ? [error('too_many_questions', { message: `The file asks ${length} questions.`, fix, file })]
    : [];
}

/** Research is done when each question has an answer with a source, or an assumption to plan with. */
export function checkResearch(questions: Source, research: Source): Problem[] {
  const asked = questionsIn(questions);
  if (asked.length === 0) return checkQuestions(questions);
  const { file } = research;
  const answers = answersIn(research);
  return [
    ...asked
      .filter(({ number }) => !answers.some((answer) => answer.number === number))
      .map(({ number, line }) =>
        error('question_unanswered', {
          message: `Question ${number} has no row in ${file}.`,
          fix: 'Add its row to the table "# | Question | Answer | Source | Confidence | Decision it settles".',
          file: questions.file,
          line,
        }),
      ),
    ...answers.flatMap((answer) => {
      const at = { file, line: answer.line };
      if (!asked.some(({ number }) => number === answer.number)) {
        return [
          warning('answer_unasked', {
            message: `Row ${answer.number} answers no question that was asked.`,
            fix: 'Move it to the ideas, or remove it.',
            ...at,
          }),
        ];
      }
      const fault = answerFault(answer);
      return fault
        ? [error('answer_incomplete', { message: `Answer ${answer.number} ${fault[0]}.`, fix: fault[1], ...at })]
        : [];
    }),
  ];
}

function answerFault({ answer, source, confidence }: Answer): [fault: string, fix: string] | undefined {
  const assume = 'Write "unknown — assume: <what the plan should assume>".';
  if (isBlank(answer)) return ['is empty', `Answer it. If that cannot be done: ${assume}`];
  if (isUnknown(answer))
    return /\bassum\w*\W+\w/i.test(answer) ? undefined : ['is unknown and gives no assumption', assume];
  if (isBlank(source))
    return ['has no source', 'Name the page or file that says so, with the date on which you read it.'];
  return /^(high|medium|med|low)\b/i.test(confidence) ? undefined : ['has no confidence', 'Give HIGH, MEDIUM or LOW.'];
}

export function isBlank(cell: string): boolean {
  return /^(tbd|todo|n\/a|none|[\s\p{P}]*)$/iu.test(cell);
}

function questionsIn({ text, file }: Source): { number: string; line: number }[] {
  const lines = outline(text, file);
  const numbered = lines.flatMap(({ text: line, number }) => {
    const found = /^(?:#+\s|[-*]\s|\|\s*)?\**(?:Q(\d+)\b|(\d+)(?:[.)]\**\s|\s*\|))/i.exec(line);
    return found ? [{ number: String(Number(found[1] ?? found[2])), line: number }] : [];
  });
  // Markdown lets every item of a numbered list be written as 1.
  if (numbered.length > 0 && new Set(numbered.map(({ number }) => number)).size === numbered.length) return numbered;
  const listed = numbered.length > 0 ? numbered : itemsIn(lines).filter(({ indent }) => indent === 0);
  return listed.map(({ line }, index) => ({ number: String(index + 1), line }));
}

function answersIn({ text, file }: Source): Answer[] {
  return tablesIn(outline(text, file)).flatMap((table) => {
    if (columnOf(table, /^answer/) === undefined) return [];
    return table.rows.map(({ cells, line }, index) => {
      const cell = (header: RegExp): string => plain(cells[columnOf(table, header) ?? -1] ?? '');
      const number = String(Number(/\d+/.exec(cell(/^(#|no\.?|id|q)$/))?.[0] ?? index + 1));
      return { number, answer: cell(/^answer/), source: cell(/^source/), confidence: cell(/^confidence/), line };
    });
  });
}
