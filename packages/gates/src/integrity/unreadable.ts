import type { Reason } from '../report.ts';
import { languageOf } from '../syntax/languages/index.ts';
import type { Node } from '../syntax/node.ts';
import { SIZE_LIMIT } from '../syntax/parse.ts';
import type { Reading } from './read-diff.ts';
import { reasonOf } from './reason.ts';
import type { Rule } from './rule.ts';
import { holdsTests, testsOf } from './test-files.ts';
import type { Version } from './version.ts';

const UNPARSED: Rule = {
  id: 'unreadable-test',
  summary: 'A changed test file does not parse.',
  level: 'always',
  fix: 'Fix the syntax error. A sample that is invalid on purpose belongs in a fixtures folder.',
  check: () => [],
};

/** The changed test files that no rule can vouch for. */
export async function unreadable({ diff, oversized }: Reading): Promise<Reason[]> {
  const hasTests = await Promise.all(
    oversized.map(
      async ({ path, role }) =>
        role === 'test' || languageOf(path)?.inFileTests?.hint.test((await diff.head.read(path)) ?? ''),
    ),
  );
  const tooLarge = oversized
    .filter((_, index) => hasTests[index])
    .map(({ path }) => ({
      code: 'test_integrity',
      rule: UNPARSED.id,
      message: `This test file is larger than ${SIZE_LIMIT.text}, so it was not checked.`,
      fix: 'Split the file, or move its data into a fixture.',
      file: path,
    }));
  const errors = await Promise.all(diff.files.map(({ after }) => after && newError(after)));
  const message = 'This test file does not parse, so it was not checked.';
  return [...tooLarge, ...errors.flatMap((after) => (after ? reasonOf(UNPARSED, { message, after }) : []))];
}

/** An error that was there before, in code that the change left alone, hides nothing that the change did. */
async function newError(file: Version): Promise<Node | undefined> {
  if (file.role === 'test-support' || !(holdsTests(file) || (file.other && holdsTests(file.other)))) return undefined;
  const errors = (await testsOf(file).syntax())?.root.errors ?? [];
  if (errors.length === 0) return undefined;
  const context = (error: Node): string => (error.text || error.parent?.text) ?? '';
  const old = new Set((await testsOf(file).other?.syntax())?.root.errors.map(context));
  return errors.find((error) => !old.has(context(error)));
}
