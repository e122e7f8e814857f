import { namesIn } from './code.ts';
import type { Node } from './node.ts';
import { erase, type Splice } from './splice.ts';
import { spanOf } from './structure.ts';
import type { Syntax } from './syntax.ts';

/** The names that a file's code mentions outside its imports and outside `ignored`. */
export function namesUsed(file: Syntax, ignored: readonly Node[] = []): Set<string> {
  const skipped = new Set([...file.imports.map(({ node }) => node), ...ignored]);
  const leaves = (node: Node): Node[] =>
    skipped.has(node) ? [] : node.kind === 'name' ? [node] : node.parts.flatMap(leaves);
  return namesIn(leaves(file.root));
}

/** Edits that take names out of a file's imports, and keep its line numbers. */
export function dropImports(file: Syntax, drops: (local: string) => boolean): Splice[] {
  const { text } = file;
  return file.imports.flatMap(({ node, names }) => {
    const dropped = names.filter(({ local }) => drops(local));
    if (dropped.length > 0 && dropped.length === names.length) return [erase(text, spanOf(node))];
    return dropped.flatMap(({ node: name }) => {
      const siblings = name.parent?.children ?? [];
      const index = siblings.indexOf(name);
      const isLast = names.every((other) => other.node.start <= name.start || drops(other.local));
      const comma = [siblings[index + (isLast ? -1 : 1)], siblings[index + 1]].find((sibling) => sibling?.type === ',');
      const trailing =
        isLast && names.some((other) => other.node.parent === name.parent && !drops(other.local))
          ? undefined
          : siblings[index + 1];
      return [name, comma, trailing?.type === ',' ? trailing : undefined].flatMap((part) =>
        part ? erase(text, part) : [],
      );
    });
  });
}
