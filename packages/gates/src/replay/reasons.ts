import { count } from '@pan/page/words';
import type { TestRef } from '@pan/runners';
import type { Change } from '../change.ts';
import { compareLines, linesOf, locate } from '../excerpt.ts';
import type { GateContext } from '../gate.ts';
import type { Reason } from '../report.ts';
import { testId } from '../test-id.ts';
import { acceptFlag } from '../wording.ts';
import type { Doubt, Loss } from './losses.ts';

export async function behaviourChanged({ change, intent }: GateContext, { test, how, detail }: Loss): Promise<Reason> {
  const file = change.files.find(({ oldPath }) => oldPath === test.file)?.path ?? test.file;
  const [before, after] = await Promise.all([
    linesOf(change.base, test),
    linesOf(change.head, { file, titles: test.titles }),
  ]);
  const declare = intent ? ' (a plan declares this under `changes_behaviour`, before any code changes)' : '';
  return {
    code: 'behaviour_changed',
    message: `"${test.titles.join(' > ')}" passed before this change. As it was written then, it ${how} on the new source.`,
    fix: `Restore the old behaviour. If the new one is intended${declare}, a person adds ${acceptFlag(testId(test))}`,
    file,
    line: (after[0] ?? before[0])?.line,
    test: testId(test),
    excerpt: compareLines(before, after),
    detail,
  };
}

export async function noLongerRun(change: Change, test: TestRef): Promise<Reason> {
  return {
    code: 'policy_changed',
    message: `"${test.titles.join(' > ')}" passed before this change, and the changed test configuration no longer runs it.`,
    fix: `Let it run again. If this is intended, a person adds ${acceptFlag(settingsFile(change) ?? test.file)}`,
    ...(await locate(change.base, test)),
  };
}

/** The changed file that is most likely to have decided which tests run. */
export function settingsFile({ files }: Change): string | undefined {
  return (files.find(({ role }) => role === 'test-config') ?? files.find(({ role }) => role === 'manifest'))?.path;
}

export function notReplayed({ message, file }: Doubt): Reason {
  return {
    code: 'tests_not_run',
    message: `The base's tests could not be replayed. ${message}`,
    fix: `Mend that, or a person who has read the edits to the tests adds ${acceptFlag(file ?? '.')}`,
    file,
  };
}

export function movedWarning(moved: readonly Loss[]): Reason {
  return {
    code: 'renamed',
    message: `The change moves source, or alters how it is imported. ${count(moved.length, 'old test')} followed, with the same body.`,
    detail: [...new Set(moved.map(({ test }) => test.file))].join('\n'),
    fix: 'Check that nothing outside this repository imports it in the old way.',
  };
}
