import type { Node } from 'jsonc-parser';
import { libraries } from '../libraries.ts';

/** Sets the value at a path. jsonc-parser's own `modify` would lay out the neighbouring line afresh. */
export function spliceJson(text: string, path: readonly string[], value: unknown): string {
  const { findNodeAtLocation, parseTree } = libraries.jsonc();
  const replace = (start: number, end: number, inserted: string): string =>
    text.slice(0, start) + inserted + text.slice(end);
  let node = parseTree(text) as Node;
  for (const [depth, name] of path.entries()) {
    if (node.type !== 'object')
      return replace(node.offset, node.offset + node.length, JSON.stringify(nest(path.slice(depth), value)));
    const child = findNodeAtLocation(node, [name]);
    if (child) {
      node = child;
      continue;
    }
    const eol = /\r?\n(?=\s*\S)/.exec(text)?.[0];
    const indent = eol ? (/^[ \t]+/m.exec(text)?.[0] ?? '  ') : '';
    const added = JSON.stringify(nest(path.slice(depth), value), null, indent).replaceAll(
      '\n',
      `${eol}${indent.repeat(depth)}`,
    );
    const last = node.children?.at(-1);
    if (!last) return replace(node.offset, node.offset + node.length, added);
    return replace(last.offset + last.length, last.offset + last.length, `,${added.slice(1, -1).trimEnd()}`);
  }
  return replace(node.offset, node.offset + node.length, JSON.stringify(value));
}

export function nest(path: readonly string[], value: unknown): unknown {
  return path.reduceRight((inner, name) => ({ [name]: inner }), value);
}
