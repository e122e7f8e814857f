import type { Tree } from '@pan/repo';
import type { TestRef } from '@pan/runners';
import { diffArrays } from 'diff';
import { findOutlined, testsIn } from './lab/outlines.ts';
import type { ExcerptLine, Reason } from './report.ts';
import { testId } from './test-id.ts';

const MAX_LINES = 12;

/** Where a test is, with its lines. */
export async function locate(
  tree: Tree,
  test: TestRef & { line?: number },
): Promise<Pick<Reason, 'file' | 'line' | 'test' | 'excerpt'>> {
  const lines = await linesOf(tree, test);
  return {
    file: test.file,
    line: lines[0]?.line ?? test.line,
    test: testId(test),
    excerpt: lines.length > 0 ? lines.slice(0, MAX_LINES) : undefined,
  };
}

export async function linesOf(tree: Tree, test: TestRef & { line?: number }): Promise<ExcerptLine[]> {
  const outlined = findOutlined(await testsIn(tree, test.file), test);
  if (!outlined) return [];
  const lines = (await tree.read(test.file))?.split(/\r?\n/) ?? [];
  return lines
    .slice(outlined.line - 1, outlined.endLine)
    .map((text, index) => ({ change: 'same', line: outlined.line + index, text }));
}

/** Old against new, from just before the first difference. */
export function compareLines(before: ExcerptLine[], after: ExcerptLine[]): ExcerptLine[] {
  const parts = diffArrays(before, after, { comparator: (old, now) => old.text.trim() === now.text.trim() });
  const lines = parts.flatMap(({ added, removed, value }) =>
    value.map((line): ExcerptLine => ({ ...line, change: added ? 'added' : removed ? 'removed' : 'same' })),
  );
  const start = Math.max(0, lines.findIndex(({ change }) => change !== 'same') - 3);
  return lines.slice(start, start + MAX_LINES);
}
