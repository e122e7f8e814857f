import { codeOf } from './code.ts';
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

/** The code of `source` with the in-file tests of `tests`, or with none. */
export async function withTestsFrom(
  path: string,
  { source, tests = '' }: { source: string; tests: string | undefined },
): Promise<string> {
  const hint = languageOf(path)?.inFileTests?.hint;
  if (!hint?.test(source + tests)) return source;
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
  const removed = host.inFileTests.map((node) => erase(source, { ...spanOf(node), start: documentedFrom(node) }));
  return splice(source, [...removed, ...added]);
}

/** Which side of a file an edit touches. Comments and layout do not count. */
export async function differsIn(
  path: string,
  before: string | undefined,
  after: string | undefined,
): Promise<{ source: boolean; tests: boolean }> {
  const old = await parse(path, before ?? '');
  const now = await parse(path, after ?? '');
  if (!old || !now) return { source: before !== after, tests: false };
  const [a, b] = [sidesOf(old), sidesOf(now)];
  return { source: a.source !== b.source, tests: a.tests !== b.tests };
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

/** A doc comment with nothing under it does not compile. */
function documentedFrom(node: Node): number {
  const { start } = spanOf(node);
  const earlier = node.parent?.children.filter(({ end }) => end <= start) ?? [];
  return earlier[earlier.findLastIndex(({ text }) => !text.startsWith('///')) + 1]?.start ?? start;
}
