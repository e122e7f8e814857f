import type { Tree } from '@pan/repo';
import type { TestRef } from '@pan/runners';
import { findOutlined, testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';
import { withoutCase } from '../test-id.ts';

/** Tests of a file that were skipped or went unreported, though nothing in the file itself skips them. */
export async function unheardTests(tree: Tree, file: string, results: Results): Promise<TestRef[]> {
  const written = await testsIn(tree, file);
  const reported = results.in(file);
  const names = new Set(reported.flatMap(({ titles }) => [...titles, ...titles.map(withoutCase)]));
  const skipped = reported.filter((test) => test.status === 'skipped' && !findOutlined(written, test)?.skipped);
  const absent = written.filter(
    ({ titles, skipped, dynamicName }) => !skipped && !dynamicName && !names.has(titles.at(-1) ?? ''),
  );
  return [...skipped, ...absent].map(({ titles }) => ({ file, titles }));
}
