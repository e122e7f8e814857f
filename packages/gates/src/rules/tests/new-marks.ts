import type { Diff } from '../../integrity/diff.ts';
import type { Finding } from '../../integrity/rule.ts';
import type { Mark, Test } from '../../syntax/types.ts';
import { theTest } from '../wording.ts';
import { firstOfEach } from './first-of-each.ts';

export interface NewMark {
  mark: Mark;
  test: Test;
  /** The same test before the change, if it existed. */
  old?: Test | undefined;
}

export function isSwitchedOff({ kind, applies }: Mark): boolean {
  return kind !== 'focus' && applies === 'always';
}

/** The marks that tests have gained. A test that did not run before has nothing to lose. */
export async function newMarks(diff: Diff): Promise<NewMark[]> {
  const { kept, added } = await diff.tests();
  const gained = kept.flatMap(({ before, after }) => {
    const wasOff = before.marks.some((mark) => isSwitchedOff(mark) && mark.kind !== 'fails');
    const had = (mark: Mark): boolean =>
      (wasOff && mark.kind !== 'focus') ||
      before.marks.some(({ kind, applies }) => kind === mark.kind && applies === mark.applies);
    return after.marks.filter((mark) => !had(mark)).map((mark) => ({ mark, test: after, old: before }));
  });
  const born = added.flatMap((test) => test.marks.map((mark) => ({ mark, test })));
  const oldMarks = new Set(kept.flatMap(({ after }) => after.marks.map(({ node }) => node)));
  for (const { mark } of gained) oldMarks.delete(mark.node);
  return [...gained, ...born.filter(({ mark }) => !oldMarks.has(mark.node))].filter(
    ({ mark }) => mark.applies !== 'never',
  );
}

/** One finding for each test that has a mark, so that each can be accepted by name. */
export function reportMarks(marks: readonly NewMark[], what: (mark: Mark) => string): Finding[] {
  return firstOfEach(marks, ({ test }) => test).map(({ mark, test, old }) => {
    const isOnTest = mark.node === test.node;
    const head = ({ node }: Test): Finding['after'] => ({ file: node.file, line: node.line, endLine: node.line });
    const { file, line, endLine, kind } = mark.node;
    return {
      message: `${theTest(test)} ${what(mark)}.`,
      before: isOnTest && old ? head(old) : undefined,
      after: { file, line, endLine: kind === 'call' || kind === 'if' ? line : endLine },
      test,
    };
  });
}
