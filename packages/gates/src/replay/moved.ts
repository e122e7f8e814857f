import type { Tree } from '@pan/repo';
import type { TestRef } from '@pan/runners';
import type { Change, ChangedFile } from '../change.ts';
import type { Lab } from '../lab/lab.ts';
import { declaredIn, findOutlined, outlineOf, testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';
import { isTestSide, type Sides } from '../lab/test-side.ts';
import { type TestHelper, testHelpers } from '../syntax/index.ts';
import type { Loss } from './losses.ts';

/**
 * The losses that only come of code having moved to another module, package or module system, where an old test cannot
 * find it. Such a test passes in the change with the same body and helpers, and the source that it names is still there.
 */
export async function movedTests(lab: Lab, sides: Sides, losses: readonly Loss[]): Promise<Loss[]> {
  const { change } = lab;
  const stranded = losses.filter(({ how, detail = '' }) => how !== 'fails' || MISSING_NAME.test(detail));
  if (stranded.length === 0) return [];
  const [{ results: head }, before, after] = await Promise.all([
    lab.head(),
    declaredIn(change, 'base', sides.source),
    declaredIn(change, 'head', sides.source),
  ]);
  if (await editsHelpers(change, sides, before)) return [];
  const passing = await passingBodies(change.head, sides, head);
  const hasMoved = async ({ test }: Loss): Promise<boolean> => {
    if (DOCTEST.test(test.titles.at(-1) ?? '')) return head.with('passed').some((now) => itemOf(now) === itemOf(test));
    const written = findOutlined(await testsIn(change.base, test.file), test);
    const names = [...(written?.identifiers ?? [])];
    return (
      written !== undefined &&
      passing.has(written.fingerprint) &&
      names.every((name) => !before.has(name) || after.has(name))
    );
  };
  const verdicts = await Promise.all(stranded.map(hasMoved));
  return stranded.filter((_, index) => verdicts[index]);
}

// JavaScript and Python may miss a name only when the test comes to use it.
const MISSING_NAME = /is not a (?:function|constructor)|require is not defined|module '[\w.]+' has no attribute/;
const DOCTEST = /^doctest \d+$/;

/** A doctest's titles without the path of its module. */
function itemOf({ titles }: TestRef): string {
  return titles.join(' ').replace(/^.*::/, '');
}

/** The fingerprints of the tests, in changed files, of which every case passes. */
async function passingBodies(tree: Tree, sides: Sides, head: Results): Promise<Set<string>> {
  const passing = new Set<string>();
  const held = new Set<string>();
  for (const { path } of [...sides.tests, ...sides.source]) {
    const written = await testsIn(tree, path);
    for (const result of head.in(path)) {
      const test = findOutlined(written, result);
      if (test) (result.status === 'passed' ? passing : held).add(test.fingerprint);
    }
  }
  return new Set([...passing].filter((fingerprint) => !held.has(fingerprint)));
}

/** Whether a test could have the same body as before and check something else. */
async function editsHelpers(
  { base, head, files }: Change,
  sides: Sides,
  sourceNames: ReadonlySet<string>,
): Promise<boolean> {
  const edited = files.filter(
    (file) => sides.tests.includes(file) || isTestSide(file.role) || isTestSide(file.oldRole),
  );
  const editsData = ({ path, oldPath, oldRole, status }: ChangedFile): boolean =>
    oldRole === 'test-support' && status !== 'added' && base.entries.get(oldPath)?.id !== head.entries.get(path)?.id;
  for (const { oldPath } of edited.filter(editsData)) if (!(await outlineOf(base, oldPath))) return true;

  const [before, after] = await Promise.all([
    helpersIn(
      base,
      edited.map(({ oldPath }) => oldPath),
    ),
    helpersIn(
      head,
      edited.map(({ path }) => path),
    ),
  ]);
  const oldCode = new Set(before.map(({ code }) => code));
  const oldNames = new Set([...sourceNames, ...before.map(({ name }) => name)]);
  return after.some(({ name, code }) => oldNames.has(name) && !oldCode.has(code));
}

async function helpersIn(tree: Tree, paths: readonly string[]): Promise<TestHelper[]> {
  return (await Promise.all(paths.map(async (path) => testHelpers(path, (await tree.read(path)) ?? '')))).flat();
}
