import { count } from '@pan/page/words';
import type { ExcerptLine, Outcome, Reason } from '../report.ts';
import { notApplicable } from '../report.ts';
import { acceptFlag } from '../wording.ts';
import { applyMutant } from './mutants.ts';
import {
  isDetected,
  type JudgedMutant,
  type MutationRun,
  STATUSES,
  type Status,
  tally,
  type UnreadFile,
} from './run.ts';

/** In `report` mode what is found only warns. */
export type MutationMode = 'report' | 'gate';

const WORDS: Record<Status, string> = {
  killed: 'killed',
  timed_out: 'timed out',
  crashed: 'crashed',
  survived: 'survived',
  not_covered: 'not covered',
  no_compile: 'did not compile',
  not_checked: 'not checked',
  cut: 'cut by the budget',
  not_sampled: 'outside the sample',
};
const MAX_QUOTED = 60;
const MAX_EXCERPT_LINES = 6;

/** What a run means for a change. `waived` holds the mutants and unread files that a person has said need no test. */
export function outcomeOfRun(run: MutationRun, mode: MutationMode, waived: ReadonlySet<string>): Outcome {
  const { mutants, unread = [] } = run;
  if (mutants.length + unread.length === 0)
    return notApplicable(
      run.total === 0 ? 'The changed lines hold nothing to mutate.' : 'Every mutant falls to the other shards.',
    );
  const open = mutants.filter(({ id }) => !waived.has(id));
  const gaps = gapsAmong(open, run);
  const unchecked = [...unread.filter(({ file }) => !waived.has(file)).map(unreadFile), ...uncheckedAmong(open)];
  const evidence = evidenceOf(run);
  const fact: Outcome['fact'] =
    gaps.length === 0 && unchecked.length > 0
      ? { status: 'not_checked', reason: evidence }
      : { status: gaps.length > 0 ? 'failed' : 'passed', evidence };
  const notes = run.ignoredTests.length > 0 ? [ignoredTests(run.ignoredTests)] : [];
  const accepted = [
    ...gapsAmong(
      mutants.filter(({ id }) => waived.has(id)),
      run,
    ),
    ...unread.filter(({ file }) => waived.has(file)).map(unreadFile),
  ];
  const found = [...gaps, ...unchecked];
  return mode === 'gate'
    ? { fact, reasons: found, warnings: notes, accepted }
    : { fact, warnings: [...found, ...notes], accepted };
}

/** For when no mutant could be tried at all. */
export function unmutated(mode: MutationMode, message: string, fix: string): Outcome {
  const found = [{ code: 'mutation_not_checked', message, fix }];
  return { fact: { status: 'not_checked', reason: message }, [mode === 'gate' ? 'reasons' : 'warnings']: found };
}

/** The change that a mutant makes, in one line. */
export function describeMutant({ operator, original, replacement }: JudgedMutant): string {
  const quoted = (code: string): string => {
    const line = code.replace(/\s+/g, ' ');
    return `\`${line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line}\``;
  };
  return operator === 'statement'
    ? `${quoted(original)} is left out`
    : `${quoted(original)} becomes ${quoted(replacement)}`;
}

function evidenceOf({ mutants, unread = [] }: MutationRun): string {
  const counts = tally(mutants);
  const parts = STATUSES.filter((status) => counts[status] > 0).map((status) => `${counts[status]} ${WORDS[status]}`);
  return [
    ...(mutants.length > 0 ? [`${count(mutants.length, 'mutant')}: ${parts.join(', ')}.`] : []),
    ...(unread.length > 0 ? [`${count(unread.length, 'changed file')} could not be read.`] : []),
  ].join(' ');
}

function unreadFile({ reason, ...place }: UnreadFile): Reason {
  return {
    code: 'mutation_not_checked',
    message: `This file could not be mutated. ${reason}`,
    fix: `Mend that. If it has to stay as it is, a person adds ${acceptFlag(place.file)}`,
    ...place,
  };
}

function gapsAmong(mutants: readonly JudgedMutant[], { sources, mutants: all }: MutationRun): Reason[] {
  const survivors = mutants.filter(({ status }) => status === 'survived');
  const lineOf = ({ file, line }: JudgedMutant): string => `${file}:${line}`;
  const run = new Set(all.filter((mutant) => isDetected(mutant) || mutant.status === 'survived').map(lineOf));
  const uncovered = new Map(
    mutants.filter(({ status }) => status === 'not_covered').map((mutant) => [lineOf(mutant), mutant]),
  );
  return [
    ...survivors.map((mutant) => ({
      code: 'mutant_survived',
      message: `No test notices when ${describeMutant(mutant)}.`,
      fix: `Add a test that fails then. If the code would mean the same, a person adds ${acceptFlag(`${mutant.file}::${mutant.id}`)}`,
      file: mutant.file,
      line: mutant.line,
      excerpt: excerptOf(mutant, sources[mutant.file] ?? ''),
    })),
    ...[...uncovered].map(([place, { file, line }]) => ({
      code: 'mutant_not_covered',
      message: run.has(place) ? 'No test runs part of this changed line.' : 'No test runs this changed line.',
      fix: `Add a test that reaches it. If none can, a person adds ${acceptFlag(file)}`,
      file,
      line,
      excerpt: linesOf(sources[file] ?? '', line, 1, 'same'),
    })),
  ];
}

function uncheckedAmong(mutants: readonly JudgedMutant[]): Reason[] {
  const causeOf = ({ status, reason }: JudgedMutant): string | undefined =>
    status === 'cut' ? 'The time was up.' : reason;
  return [...new Set(mutants.flatMap((mutant) => causeOf(mutant) ?? []))].map((cause) => {
    const own = mutants.filter((mutant) => causeOf(mutant) === cause);
    return {
      code: 'mutation_not_checked',
      message: `${count(own.length, 'mutant')} could not be tried. ${cause}`,
      fix:
        own[0]?.status === 'cut'
          ? 'Raise workflow.mutation_budget, or give `pan verify mutate` a longer --budget or a --shard.'
          : 'Make the tests run and pass, then try again.',
    };
  });
}

function ignoredTests(tests: readonly string[]): Reason {
  return {
    code: 'mutation_ignored_tests',
    message: `${count(tests.length, 'test')} had no say, for failing or being flaky with no mutant on.`,
    fix: 'Mend them, since they may be the ones that would notice.',
    detail: tests.join('\n'),
  };
}

function excerptOf(mutant: JudgedMutant, text: string): ExcerptLine[] {
  const { line } = mutant.location.start;
  const height = (code: string): number => code.split('\n').length;
  return [
    ...linesOf(text, line, height(mutant.original), 'removed'),
    ...linesOf(applyMutant(text, mutant), line, height(mutant.replacement), 'added'),
  ];
}

function linesOf(text: string, first: number, amount: number, change: ExcerptLine['change']): ExcerptLine[] {
  const lines = text.split(/\r?\n/, first - 1 + Math.min(amount, MAX_EXCERPT_LINES)).slice(first - 1);
  return lines.map((line, index) => ({ change, line: first + index, text: line }));
}
