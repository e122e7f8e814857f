import type { TestResult } from '@pan/runners';
import type { Change, ChangedFile } from '../change.ts';
import { findOutlined, testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';

/** The passing tests that the change wrote. One that was moved, renamed or edited under its old name is not new. */
export async function newTests(
  { base, head }: Change,
  testFiles: readonly ChangedFile[],
  results: Results,
): Promise<TestResult[]> {
  const oldTests = await Promise.all(testFiles.map(({ oldPath }) => testsIn(base, oldPath)));
  const oldBodies = new Set(oldTests.flat().map(({ fingerprint }) => fingerprint));
  const perFile = testFiles.map(async ({ path, status }, index) => {
    const written = await testsIn(head, path);
    const oldNames = new Set(oldTests[index]?.map(({ titles }) => titles.join('\0')));
    return results.in(path).filter((result) => {
      const test = findOutlined(written, result);
      const isNew = test
        ? !oldBodies.has(test.fingerprint) && !oldNames.has(test.titles.join('\0'))
        : status === 'added';
      return isNew && result.status === 'passed';
    });
  });
  return (await Promise.all(perFile)).flat();
}
