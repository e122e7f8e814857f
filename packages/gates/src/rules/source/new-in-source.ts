import type { Diff, Sighting } from '../../integrity/diff.ts';
import type { Node } from '../../syntax/node.ts';
import { isInFileTest, isProduct } from '../files.ts';

/** The matches of a pattern that the change adds to the product's code, outside comments and in-file tests. */
export function newInSource(
  diff: Diff,
  pattern: RegExp,
  describe: (node: Node) => { message: string; at?: Node } | undefined,
): Promise<Sighting[]> {
  return diff.introduced({
    in: isProduct,
    hint: pattern,
    find: ({ root }) =>
      root
        .search(pattern)
        .filter((node) => node.kind !== 'comment' && !node.closest('comment') && !isInFileTest(node))
        .flatMap((node) => {
          const found = describe(node);
          return found ? [{ key: (found.at ?? node).code, message: found.message, after: found.at ?? node }] : [];
        }),
  });
}

/** Whether a node is inside a string of prose or code, as opposed to a name or a path. */
export function isQuoted(node: Node): boolean {
  const string = node.kind === 'string' ? node : node.closest('string');
  return string !== undefined && string.text.length > 30 && /\s/.test(string.text);
}
