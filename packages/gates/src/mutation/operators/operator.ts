import type { Node } from '../../syntax/node.ts';

/** One family of small faults. */
export interface Operator {
  name: string;
  /** The texts that could stand in the node's place. Most nodes have none. */
  mutate(node: Node): string[];
}

export type Swaps = ReadonlyMap<string, readonly string[]>;

export const swaps = (table: Record<string, string[]>): Swaps => new Map(Object.entries(table));

/** The operator between two neighbouring operands, and where it stands. */
export function signBetween(left: Node, right: Node): { sign: string; start: number; end: number } {
  const comments = left.parent?.children.filter(({ kind }) => kind === 'comment') ?? [];
  const between = comments
    .filter(({ start, end }) => start >= left.end && end <= right.start)
    .reduce(
      (text, { start, end }) => text.slice(0, start - left.end) + ' '.repeat(end - start) + text.slice(end - left.end),
      left.file.text.slice(left.end, right.start),
    );
  const [start, end] = [right.start - between.trimStart().length, left.end + between.trimEnd().length];
  return { sign: between.trim().replace(/\s+/g, ' '), start, end };
}

/** The node's text with each of its operators swapped in turn. Python's `a < b < c` has two. */
export function swapSigns(node: Node, table: Swaps): string[] {
  return node.parts.slice(1).flatMap((right, index) => {
    const found = signBetween(node.parts[index] as Node, right);
    return (table.get(found.sign) ?? []).map((other) => withPart(node, found, other));
  });
}

export function withPart(node: Node, part: { start: number; end: number }, text: string): string {
  return node.text.slice(0, part.start - node.start) + text + node.text.slice(part.end - node.start);
}

export function speaks(node: Node, ...languages: string[]): boolean {
  return languages.includes(node.file.language.name);
}

export function truth(node: Node, value: boolean): string {
  if (!speaks(node, 'python')) return `${value}`;
  return value ? 'True' : 'False';
}

export function isFieldOf(node: Node, name: string): boolean {
  return node.parent?.field(name) === node;
}
