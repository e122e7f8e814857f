import { cancel } from '../integrity/cancel.ts';
import { bisect } from './bisect.ts';
import { wordsOf } from './code.ts';
import { commonRuns, holesOf } from './common-runs.ts';
import { parse } from './parse.ts';
import { helpersOf } from './reach.ts';
import { type Span, textOf } from './structure.ts';
import type { Syntax } from './syntax.ts';
import type { TestBlock } from './test-blocks.ts';
import type { Language } from './types.ts';

interface Definition {
  name: string;
  text: string;
}

/** The share of a file that must be left out to make up for the risk of parsing it twice. */
const WORTH_TRYING = 0.1;

/**
 * Parses two versions of a file without the tests that are the same in both, which are most of a usual change.
 * Each run of such tests leaves one empty heading behind. It shares their groups, marks and fate, so if it is
 * untouched then so are they, and if not the answer is undefined. Tests that use a changed helper are parsed.
 */
export async function parseAbridged(
  path: string,
  texts: [string, string],
  language: Language,
  affected?: RegExp,
): Promise<[Syntax, Syntax] | undefined> {
  const runs = commonRuns(texts, language, affected);
  const shared = runs.flatMap(({ after }) => after).reduce((sum, { text }) => sum + text.length, 0);
  if (shared <= texts[1].length * WORTH_TRYING || texts[1].includes('.__test__')) return undefined;
  const [oldRuns, newRuns] = [runs.map(({ before }) => before), runs.map(({ after }) => after)];
  const before = await parse(path, texts[0], holesOf(oldRuns));
  const after = await parse(path, texts[1], holesOf(newRuns));
  if (!before || !after || before.root.errors.length + after.root.errors.length > 0) return undefined;
  if (standingsOf(before, oldRuns) !== standingsOf(after, newRuns)) return undefined;
  const changed = affected ? undefined : changedNames(definitionsIn(before, oldRuns), definitionsIn(after, newRuns));
  const usesChanged = changed && newRuns.some((run) => run.some(({ text }) => changed.test(text)));
  return usesChanged ? parseAbridged(path, texts, language, changed) : [before, after];
}

/** All that the rest of a file says about the first test of each run. */
function standingsOf({ root, tests }: Syntax, runs: readonly Span[][]): string {
  const inOrder = tests.toSorted((a, b) => a.node.start - b.node.start);
  const standingOf = ({ start, end }: Span): unknown => {
    const test = inOrder[bisect(inOrder, ({ node }) => node.start >= start)];
    if (!test || test.node.start >= end) return [root.at(start), ...root.at(end - 2).ancestors].map(({ type }) => type);
    return [test.titles, test.marks.map(({ kind, applies }) => [kind, applies]), test.tables.map(({ text }) => text)];
  };
  return JSON.stringify(runs.map(([first]) => first && standingOf(first)));
}

/** Matches the names of the helpers, constants and aliases that differ, and of those that use them. */
function changedNames(old: readonly Definition[], now: readonly Definition[]): RegExp | undefined {
  const names = new Set(
    cancel(old, now, ({ text }) => text)
      .flat()
      .map(({ name }) => name),
  );
  const words = names.size > 0 ? now.map(({ name, text }) => ({ name, uses: wordsOf(text) })) : [];
  for (const changed of names) for (const { name, uses } of words) if (uses.has(changed)) names.add(name);
  const alternatives = [...names].join('|').replaceAll('$', '\\$');
  return names.size > 0 ? new RegExp(`(?<![\\w$])(${alternatives})(?![\\w$])`) : undefined;
}

/** What the tests of these runs can see. */
function definitionsIn({ root, imports }: Syntax, runs: readonly TestBlock[][]): Definition[] {
  const firsts = runs.flatMap(([first]) => (first ? root.at(first.start + first.indent) : []));
  const scopes = new Set(firsts.flatMap(({ ancestors }) => ancestors.filter(({ kind }) => kind === 'block')));
  const helpers = [...scopes].flatMap((scope) => [...helpersOf(scope).values()].flat());
  const aliases = imports
    .flatMap(({ names }) => names)
    .filter(({ local, imported }) => local !== imported && /^[\w$]+$/.test(local));
  return [
    ...helpers.map(({ name, node }) => ({ name, text: textOf(node) })),
    ...aliases.map(({ local, imported }) => ({ name: local, text: `${imported} as ${local}` })),
  ];
}
