import { parse } from './parse.ts';
import { helpersOf } from './reach.ts';
import { type Span, textOf } from './structure.ts';
import type { Syntax } from './syntax.ts';
import { type TestBlock, testBlocks } from './test-blocks.ts';
import type { Language } from './types.ts';

type Pair<Side> = [Side, Side];
type Run = Pair<TestBlock>[];

const HALF_A_COMMENT = /(^|\s)\/\*|\*\/(\s|$)/;
const BETWEEN_TESTS = /^(\s|(\/\/|#(?![[!])).*\n|\/\*([^*]|\*(?!\/))*\*\/)*$/;

/**
 * Parses two versions of a file without the tests that are the same in both, which are most of a usual change.
 * Each run of such tests leaves one empty heading behind. It shares their groups, marks and fate, so if it is
 * untouched then so are they, and if not the answer is undefined. Tests that use a changed helper are parsed.
 */
export async function parseAbridged(
  path: string,
  texts: Pair<string>,
  language: Language,
  affected?: RegExp,
): Promise<Pair<Syntax> | undefined> {
  const runs = commonRuns(texts, language, affected);
  if (runs.length === 0 || texts[1].includes('.__test__')) return undefined;
  const holes = (side: 0 | 1): Span[] =>
    runs.flatMap((run) => holesOf(run.map((pair) => pair[side]))).sort((a, b) => a.start - b.start);
  const [before, after] = [await parse(path, texts[0], holes(0)), await parse(path, texts[1], holes(1))];
  if (!before || !after || before.root.errors.length + after.root.errors.length > 0) return undefined;
  const isUntouched = runs.every(([first]) => first && standingOf(before, first[0]) === standingOf(after, first[1]));
  if (!isUntouched) return undefined;
  const changed = affected ? undefined : changedHelpers(before, after);
  const usesChanged = changed && runs.some((run) => run.some(([{ text }]) => changed.test(text)));
  return usesChanged ? parseAbridged(path, texts, language, changed) : [before, after];
}

/** Tests that are the same on both sides, grouped where they also follow each other on both. */
function commonRuns([before, after]: Pair<string>, language: Language, affected: RegExp | undefined): Run[] {
  const old = new Map(testBlocks(before, language).map((block) => [block.text, block]));
  const runs: Run[] = [];
  const follows = (text: string, previous: TestBlock, next: TestBlock): boolean =>
    previous.indent === next.indent &&
    previous.end <= next.start &&
    BETWEEN_TESTS.test(text.slice(previous.end, next.start));
  for (const block of testBlocks(after, language)) {
    const twin = old.get(block.text);
    if (
      !twin ||
      affected?.test(block.text) ||
      isDecorated(before, twin) ||
      isDecorated(after, block) ||
      !isSelfContained(block, after)
    )
      continue;
    old.delete(block.text);
    const last = runs.at(-1)?.at(-1);
    if (last && follows(before, last[0], twin) && follows(after, last[1], block)) runs.at(-1)?.push([twin, block]);
    else if (block.inside) runs.push([[twin, block]]);
  }
  return runs;
}

/** A decorator or an attribute on the line above is part of the test, and not of the block. */
function isDecorated(text: string, { start }: TestBlock): boolean {
  return /^\s*(@|#\[|\)\]?$)/.test(text.slice(text.lastIndexOf('\n', start - 2) + 1, start).trimEnd());
}

function isSelfContained({ text, start, end, inside }: TestBlock, file: string): boolean {
  const heading = text.slice(0, inside && inside.start - start);
  // In Python a later definition replaces a test of the same name.
  const name = /\bdef (test\w*)/.exec(heading)?.[1];
  if (name && file.includes(`${name}(`, end)) return false;
  return (
    !/^\s*class /m.test(heading) && !(text.includes('*') && HALF_A_COMMENT.test(text.replace(/\/\*.*?\*\//gs, '')))
  );
}

function holesOf([first, ...rest]: readonly TestBlock[]): Span[] {
  const last = rest.at(-1);
  return [...(first?.inside ? [first.inside] : []), ...(first && last ? [{ start: first.end, end: last.end }] : [])];
}

/** All that the rest of a file says about the test on these lines. */
function standingOf(file: Syntax, { start, end }: Span): string {
  const test = file.tests.find(({ node }) => start <= node.start && node.start < end);
  if (!test) return `unknown ${file.root.at(start).type} ${file.root.at(end - 2).ancestors.map(({ type }) => type)}`;
  const marks = test.marks.map(({ kind, applies }) => `${kind} ${applies}`);
  return JSON.stringify([test.titles, marks, test.tables.map(({ text }) => text)]);
}

/** Matches the names of the helpers and constants that differ, and of those that use them. */
function changedHelpers(before: Syntax, after: Syntax): RegExp | undefined {
  const [old = [], now = []] = [before, after].map((file) => {
    const scopes = new Set(file.tests.flatMap(({ node }) => node.ancestors.filter(({ kind }) => kind === 'block')));
    return [...scopes].flatMap((scope) =>
      [...helpersOf(scope)].flatMap(([name, nodes]) => nodes.map((node) => ({ name, text: textOf(node) }))),
    );
  });
  const missingFrom = (others: typeof old): ((helper: { text: string }) => boolean) => {
    const texts = new Set(others.map(({ text }) => text));
    return ({ text }) => !texts.has(text);
  };
  const names = new Set([...old.filter(missingFrom(now)), ...now.filter(missingFrom(old))].map(({ name }) => name));
  for (const name of names) for (const helper of now) if (mentionOf([name]).test(helper.text)) names.add(helper.name);
  return names.size > 0 ? mentionOf([...names]) : undefined;
}

function mentionOf(names: readonly string[]): RegExp {
  return new RegExp(`(?<![\\w$])(${names.join('|').replaceAll('$', '\\$')})(?![\\w$])`);
}
