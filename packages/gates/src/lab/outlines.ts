import type { Tree } from '@pan/repo';
import type { TestRef } from '@pan/runners';
import type { Change, ChangedFile } from '../change.ts';
import { type Outline, type OutlinedTest, outline } from '../syntax/index.ts';
import { withoutCase } from '../test-id.ts';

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

/** The names that these files declare on one side of the change. */
export async function declaredIn(
  change: Change,
  side: 'base' | 'head',
  files: readonly ChangedFile[],
): Promise<Set<string>> {
  const outlines = await Promise.all(
    files.map(({ path, oldPath }) => outlineOf(change[side], side === 'base' ? oldPath : path)),
  );
  return new Set(outlines.flatMap((outline) => outline?.symbols.map(({ name }) => name) ?? []));
}

/** JavaScript and Python. In compiled languages a file's path is not how it is imported. */
export function isImportedByPath(path: string): boolean {
  return /\.([cm]?[jt]sx?|py)$/.test(path);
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
