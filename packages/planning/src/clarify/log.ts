import { type KeptTable, rowsOf } from '../text/rows.ts';
import { documentIn, noteFile } from '../tree/file-names.ts';
import type { Planning } from '../tree/planning.ts';
import { COVERAGES, type Coverage, TOPICS, type Topic } from './topics.ts';

export const MAX_QUESTIONS = 5;

export const SCORES: KeptTable = { title: 'Coverage', headers: ['Topic', 'Coverage'] };
export const QUESTIONS: KeptTable = {
  title: 'Questions',
  headers: ['#', 'Date', 'Topic', 'Question', 'Recommended', 'Answer', 'Decided by'],
};

export interface Question {
  number: number;
  date: string;
  topic: string;
  question: string;
  /** Kept beside the answer, which may be no more than "Agreed". */
  recommended: string;
  answer: string;
  /** Until the user answers, the recommendation stands as the default. */
  decided_by: string;
}

export interface Clarifications {
  file: string;
  /** Empty until the topics are scored. */
  coverage: Partial<Record<Topic, Coverage>>;
  questions: Question[];
  /** How many more may be asked. */
  remaining: number;
  /** The topics that are not clear and have had no question, the most open first. */
  open: Topic[];
}

/** The log of a phase or, without one, of the milestone that is being defined. */
export function readClarifications(planning: Planning, phase?: string): Clarifications {
  const file = logFile(planning, phase);
  const text = planning.disk.exists(file) ? planning.disk.read(file) : '';
  const coverage: Clarifications['coverage'] = Object.fromEntries(
    rowsOf(text, file, SCORES).map((cells) => cells.map((cell) => cell.toLowerCase())),
  );
  const questions = rowsOf(text, file, QUESTIONS).map(
    ([number, date = '', topic = '', question = '', recommended = '', answer = '', decided_by = '']) => ({
      number: Number(number),
      date,
      topic,
      question,
      recommended,
      answer,
      decided_by,
    }),
  );
  const unasked = (Object.keys(TOPICS) as Topic[]).filter((name) => !questions.some(({ topic }) => topic === name));
  const open = COVERAGES.slice(0, -1).flatMap((score) => unasked.filter((topic) => coverage[topic] === score));
  return { file, coverage, questions, remaining: Math.max(0, MAX_QUESTIONS - questions.length), open };
}

function logFile(planning: Planning, phase: string | undefined): string {
  if (phase !== undefined) return noteFile(planning, planning.listing(phase), 'clarifications');
  // Each milestone has a log, and so five questions, of its own.
  const shipped = planning.disk
    .list(`${planning.folder}/milestones`)
    .files.filter((name) => /roadmap\.md$/i.test(name));
  return documentIn(planning, planning.folder, `clarifications${shipped.length > 0 ? `-${shipped.length + 1}` : ''}`);
}
