import { hash } from 'node:crypto';
import { bisect } from '../syntax/bisect.ts';
import type { Node } from '../syntax/node.ts';
import { parse } from '../syntax/parse.ts';
import { splice } from '../syntax/splice.ts';
import { nameOf } from '../syntax/structure.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { operators } from './operators/index.ts';
import { isLeftAlone } from './unmutated.ts';

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** One small fault that could be put into a file. */
export interface Mutant {
  /** Stays the same while lines move and other functions change. */
  id: string;
  file: string;
  operator: string;
  /** The function around it, or empty. */
  symbol: string;
  /** The line on which the text first differs. */
  line: number;
  /** Of `original`. The end is exclusive. */
  location: { start: Position; end: Position };
  /** The same, as offsets into the text. */
  start: number;
  end: number;
  original: string;
  replacement: string;
}

/** A mutant with its place in the syntax tree. */
export interface Site {
  mutant: Mutant;
  node: Node;
}

/** Every mutant of a source text, in source order. The path decides the language; for any other there are none. */
export async function mutantsOf(path: string, text: string): Promise<Mutant[]> {
  const file = await parse(path, text);
  return file ? sitesIn(file).map(({ mutant }) => mutant) : [];
}

/** The text with the fault in it. */
export function applyMutant(text: string, { start, end, replacement }: Mutant): string {
  return splice(text, [{ start, end, text: replacement }]);
}

export function sitesIn(file: Syntax): Site[] {
  const tests = new Set([...file.inFileTests, ...file.tests.map(({ node }) => node)]);
  const lineStarts = [0, ...[...file.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const positionOf = (offset: number): Position => {
    const line = bisect(lineStarts, (start) => start > offset);
    return { line, column: offset - (lineStarts[line - 1] ?? 0) + 1 };
  };
  const seen = new Map<string, number>();
  const sites: Site[] = [];

  const visit = (node: Node, outer: string): void => {
    if (tests.has(node) || isLeftAlone(node)) return;
    const symbol = (node.kind === 'function' && (nameOf(node) || nameOf(node.parent))) || outer;
    const changes = new Map(
      operators.flatMap(({ name, mutate }) => mutate(node).map((replacement) => [replacement, name] as const)),
    );
    for (const [replacement, operator] of changes) {
      const { start, end, text: original } = node;
      const kind = [file.path, symbol, original, replacement].join('\0').replace(/\s+/g, '');
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      const id = hash('sha256', `${kind} ${seen.get(kind)}`).slice(0, 10);
      const { line } = positionOf(start + sharedStart(original, replacement));
      const location = { start: positionOf(start), end: positionOf(end) };
      const mutant = { id, file: file.path, operator, symbol, line, location, start, end, original, replacement };
      sites.push({ mutant, node });
    }
    for (const part of node.parts) visit(part, symbol);
  };
  for (const part of file.root.parts) visit(part, '');
  return sites;
}

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length - 1 && one[length] === other[length]) length++;
  return length;
}
