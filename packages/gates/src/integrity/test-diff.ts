import { roleOf } from '@pan/runners';
import { assertionsIn } from '../syntax/assertions/index.ts';

import { reachOf } from '../syntax/reach.ts';
import { textOf } from '../syntax/structure.ts';
import type { Syntax } from '../syntax/syntax.ts';
import type { Test } from '../syntax/types.ts';
import { cancel } from './cancel.ts';
import type { FileDiff } from './diff.ts';
import { holdsTests, testsOf } from './test-files.ts';
import type { Version } from './version.ts';

export interface TestPair {
  before: Test;
  after: Test;
}

export interface TestDiff {
  /** Every test that is on both sides, wherever it has moved and whatever it is called now. */
  kept: TestPair[];
  /** Those of `kept` whose code differs, or whose helpers, constants or tables do. */
  edited: TestPair[];
  removed: Test[];
  added: Test[];
  /** The changed files that hold tests, as they are now. */
  files: Syntax[];
}

/** Past this many comparisons, a test that was both renamed and edited counts as removed and added. */
const MAX_COMPARISONS = 250_000;

export async function compareTests(files: readonly FileDiff[]): Promise<TestDiff> {
  const parsed = await Promise.all(files.map(parseTests));
  const kept: TestPair[] = [];
  const keep = (before: Test, after: Test): void => void kept.push({ before, after });
  const title = ({ titles }: Test): string => titles.join('\0');
  let [removed, added]: [Test[], Test[]] = [[], []];
  for (const { before, after } of parsed) {
    const [gone, fresh] = cancel(
      before?.tests ?? [],
      after?.tests ?? [],
      (test) => title(test) + test.body?.text,
      keep,
    );
    const [stillGone, stillFresh] = cancel(gone, fresh, title, keep);
    removed.push(...stillGone);
    added.push(...stillFresh);
  }
  const keys = [(test: Test) => test.titles.at(-1) + gistOf(test), (test: Test) => test.body && gistOf(test), title];
  // A test that leaves a test file for a module that no runner collects is gone, however intact it is.
  if (removed.some(isCollected)) added = added.filter(isCollected);
  for (const key of keys) [removed, added] = cancel(removed, added, key, keep);
  [removed, added] = pairSimilar(removed, added, keep);
  const material = (test: Test): string => reachOf(test).map(textOf).join('\0');
  const edited = kept.filter(({ before, after }) => material(before) !== material(after));
  return { kept, edited, removed, added, files: parsed.flatMap(({ after }) => after ?? []) };
}

/** Roughly what a test does. It need not be exact, because the tests that it pairs are then compared in full. */
function gistOf({ body, tables }: Test): string {
  return [...tables, body].map((node) => node?.text.replace(/(^|\s)(\/\/|#) .*|[\s'"`;,()]/g, '')).join();
}

function isCollected({ node: { file } }: Test): boolean {
  return (
    roleOf(file.path) !== 'test-support' || /\babstract class\b|\binterface\b|\bclass \w*(Mixin|Base)/.test(file.text)
  );
}

async function parseTests({ before, after }: FileDiff): Promise<Record<keyof FileDiff, Syntax | undefined>> {
  const read = (file: Version | undefined): Promise<Syntax | undefined> | undefined =>
    file && holdsTests(file) ? testsOf(file).syntax() : undefined;
  // A file that is out of the runner's sight has lost its tests, whatever it holds.
  const isHidden = before?.role === 'test' && after?.role !== 'test' && after?.language?.name !== 'rust';
  return { after: isHidden ? undefined : await read(after), before: await read(before) };
}

/** Pairs tests that were renamed and edited at once, by the words that they share. */
function pairSimilar(removed: Test[], added: Test[], keep: (before: Test, after: Test) => void): [Test[], Test[]] {
  if (removed.length === 0 || removed.length * added.length > MAX_COMPARISONS) return [removed, added];
  const words = ({ body }: Test): Set<string> => new Set(body?.text.match(/[\w$]+/g));
  const candidates = new Map(added.map((test) => [test, words(test)]));
  const rest = removed.filter((test) => {
    const own = [...words(test)];
    let best: { test: Test; score: number } | undefined;
    for (const [other, theirs] of candidates) {
      const shared = own.filter((word) => theirs.has(word)).length;
      const score =
        shared / (own.length + theirs.size - shared) + (other.titles.at(-1) === test.titles.at(-1) ? 0.4 : 0);
      if (score > (best?.score ?? 0.7) && other.body && assertionsIn(other.body).length > 0)
        best = { test: other, score };
    }
    if (!best) return true;
    candidates.delete(best.test);
    keep(test, best.test);
    return false;
  });
  return [rest, [...candidates.keys()]];
}
