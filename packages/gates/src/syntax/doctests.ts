import type { Node } from './node.ts';
import type { Splice } from './splice.ts';
import { spanOf } from './structure.ts';
import type { Syntax } from './syntax.ts';

/** A Rust doc comment, which may be empty, and the examples in it that `cargo test` runs. */
interface Doc extends Splice {
  examples: string;
}

const MODULE_DOC = /(?:^[ \t]*\/\/!.*\n)+/m;
const EXAMPLE = /```.*?```/gs;

/** Edits that give the items of `host` the examples that they have in `donor`, where those differ. */
export function examplesFrom(host: Syntax, donor: Syntax): Splice[] {
  const given = docsOf(donor);
  return [...docsOf(host)].flatMap(([item, doc]) => {
    const other = given.get(item);
    return other && other.examples !== doc.examples ? [{ start: doc.start, end: doc.end, text: other.text }] : [];
  });
}

/** Whether each item that is still there starts with the examples that it had. */
export function keepsExamples(old: Syntax, now: Syntax): boolean {
  const docs = docsOf(now);
  return [...docsOf(old)].every(([item, { examples }]) => docs.get(item)?.examples.startsWith(examples) ?? true);
}

/** Where an item starts, with its doc comment. */
export function documentedFrom(node: Node): number {
  const { start } = spanOf(node);
  const earlier = node.parent?.children.filter(({ end }) => end <= start) ?? [];
  return earlier[earlier.findLastIndex(({ text }) => !text.startsWith('///')) + 1]?.start ?? start;
}

function docsOf(file: Syntax): Map<string, Doc> {
  if (file.language.name !== 'rust') return new Map();
  const docAt = (start: number, end: number): Doc => {
    const text = file.text.slice(start, end);
    return { start, end, text, examples: (text.match(EXAMPLE) ?? []).join().replace(/\/\/[/!]|\s/g, '') };
  };
  const { index = 0, 0: moduleDoc = '' } = MODULE_DOC.exec(file.text) ?? {};
  const tests = file.inFileTests;
  const items = file.declarations
    .filter(({ node }) => !tests.some((test) => test.contains(node)))
    .map(
      ({ owners, name, node }) =>
        [[...owners, name].join('::'), docAt(documentedFrom(node), spanOf(node).start)] as const,
    );
  return new Map([['', docAt(index, index + moduleDoc.length)], ...items]);
}
