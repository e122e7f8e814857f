import type { Tree } from '@pan/repo';
import type { TestRef } from '@pan/runners';
import { type Outline, type OutlinedTest, outline } from '../syntax/index.ts';

const outlines = new WeakMap<Tree, Map<string, Promise<Outline | undefined>>>();

/** Undefined for a missing file or an unknown language. */
export function outlineOf(tree: Tree, path: string): Promise<Outline | undefined> {
  const known = outlines.get(tree) ?? new Map<string, Promise<Outline | undefined>>();
  const result =
    known.get(path) ?? tree.read(path).then((text) => (text === undefined ? undefined : outline(path, text)));
  outlines.set(tree, known.set(path, result));
  return result;
}

export async function testsIn(tree: Tree, path: string): Promise<readonly OutlinedTest[]> {
  return (await outlineOf(tree, path))?.tests ?? [];
}

/** The written test behind a result, which may be one case of many or have a computed name. */
export function findOutlined(
  tests: readonly OutlinedTest[],
  { titles, line }: TestRef & { line?: number },
): OutlinedTest | undefined {
  const names = titles.map(withoutCase);
  return (
    tests.find((test) => test.titles.every((title, index) => title === titles[index] || title === names[index])) ??
    tests.find((test) => line !== undefined && test.line <= line && line <= test.endLine)
  );
}

/** `adds[1-2]` is a case of `adds`. */
export function withoutCase(title: string): string {
  return title.replace(/(?<=\w)[[(].*[\])]$/s, '');
}
