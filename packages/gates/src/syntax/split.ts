import { roleOf } from '@pan/runners';
import { codeOf } from './code.ts';
import { documentedFrom, examplesFrom } from './doctests.ts';
import { languageOf } from './languages/index.ts';
import type { Node } from './node.ts';
import { parse } from './parse.ts';
import { erase, type Splice, splice } from './splice.ts';
import { extentOf, nameOf, spanOf, textOf } from './structure.ts';
import type { Syntax } from './syntax.ts';

/** Whether files of this language may keep tests beside their code. */
export async function splitsTests(path: string): Promise<boolean> {
  return languageOf(path)?.inFileTests !== undefined;
}

/** The code of `source` with the in-file tests and doctests of `tests`, or with no in-file tests. */
export async function withTestsFrom(
  path: string,
  { source, tests = '' }: { source: string; tests: string | undefined },
): Promise<string> {
  const hint = languageOf(path)?.inFileTests?.hint;
  if (!hint || !(hint.test(source + tests) || tests.includes('```'))) return source;
  const [host, donor] = await Promise.all([parse(path, source), parse(path, tests)]);
  if (!host || !donor) return source;
  const added = donor.inFileTests.flatMap((node): Splice[] => {
    const modules = node.ancestors.filter(({ type }) => type === 'mod_item').map(nameOf);
    const body = modules.reduceRight<Node | undefined>(
      (scope, name) => scope?.parts.find((part) => part.type === 'mod_item' && nameOf(part) === name)?.field('body'),
      host.root,
    );
    const at = body === host.root ? source.length : body && body.end - '}'.length;
    return at === undefined ? [] : [{ start: at, end: at, text: `\n${textOf(node)}\n` }];
  });
  // A doc comment with nothing under it does not compile.
  const removed = host.inFileTests.map((node) => erase(source, { ...spanOf(node), start: documentedFrom(node) }));
  return splice(source, [...removed, ...added, ...examplesFrom(host, donor)]);
}

/** Which side of a file an edit touches. Comments and layout do not count, but doctests do. */
export async function differsIn(
  path: string,
  before: string | undefined,
  after: string | undefined,
): Promise<{ source: boolean; tests: boolean }> {
  const old = await parse(path, before ?? '');
  const now = await parse(path, after ?? '');
  if (!old || !now) return { source: before !== after, tests: false };
  const [a, b] = [sidesOf(old), sidesOf(now)];
  return { source: a.source !== b.source, tests: a.tests !== b.tests || examplesFrom(old, now).length > 0 };
}

export interface TestHelper {
  name: string;
  code: string;
}

/** The functions and values that a file declares for its tests to use. */
export async function testHelpers(path: string, text: string): Promise<TestHelper[]> {
  const file = await parse(path, text);
  if (!file) return [];
  const homes = roleOf(path) === 'source' ? file.inFileTests : [file.root];
  const others = [...file.tests, ...file.imports].map(({ node }) => node);
  return file.declarations
    .filter(({ kind, node }) => kind !== 'type' && homes.some((home) => home.contains(node)))
    .filter(({ node }) => !others.some((other) => other.contains(node) || node.contains(other)))
    .map(({ name, node }) => ({ name, code: node.code }));
}

function sidesOf(file: Syntax): { source: string; tests: string } {
  const tests = file.inFileTests.flatMap(extentOf);
  const spell = (node: Node): string => {
    if (tests.includes(node)) return '';
    return tests.some((test) => node.contains(test)) ? codeOf(node, spell) : node.code;
  };
  const directives = file.text.match(/^\/\/go:.*\S/gm) ?? [];
  return { source: directives.join() + codeOf(file.root, spell), tests: tests.map(({ code }) => code).join('\n') };
}
