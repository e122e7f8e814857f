import { groupBy } from '../group-by.ts';
import { type Binding, bindingsIn } from './bindings.ts';
import { wordsOf } from './code.ts';
import { memoise } from './memoise.ts';
import type { Node } from './node.ts';
import { nameOf, textOf } from './structure.ts';
import type { Syntax } from './syntax.ts';
import type { Test } from './types.ts';

type Helper = Pick<Binding, 'name' | 'node'>;

const mentionsIn = memoise((node: Node) => wordsOf(textOf(node)));
const testsAndImports = memoise(
  ({ tests, imports }: Syntax) => new Set([...tests, ...imports].map(({ node }) => node)),
);

/** Whether a block belongs to the tests, and not to source that shares their file. */
const isTestScope = memoise((block: Node): boolean => {
  const { inFileTests, path } = block.file;
  return (
    inFileTests.length === 0 || /(^|\/)tests(\/|\.rs$)/.test(path) || inFileTests.some((part) => part.contains(block))
  );
});

/** A test, its tables, and the helpers and constants of its file that those mention, directly or not. */
export const reachOf = memoise((test: Test): readonly Node[] => {
  const scopes = test.node.ancestors
    .filter((node) => node.kind === 'block' && isTestScope(node))
    .map(helpersOf)
    .filter(({ size }) => size > 0);
  const reach = new Set([test.node, ...test.tables.filter((table) => !test.node.contains(table))]);
  for (const node of scopes.length > 0 ? reach : []) {
    for (const word of mentionsIn(node)) {
      for (const helper of scopes.find((helpers) => helpers.has(word))?.get(word) ?? []) {
        // A function of the test's own name is an earlier definition, which the test has replaced.
        if (!helper.node.contains(test.node) && word !== nameOf(test.node)) reach.add(helper.node);
      }
    }
  }
  return [...reach];
});

/** The functions and values that a block declares, other than tests and imports. */
export const helpersOf = memoise((scope: Node): Map<string, Helper[]> => {
  const others = testsAndImports(scope.file);
  const helpers = scope.parts.flatMap((statement): Helper[] => {
    const isEnvelope = /^(decorated_definition|export_statement)$/.test(statement.type);
    const node = (isEnvelope && statement.parts.at(-1)) || statement;
    if (others.has(node) || others.has(node.bare)) return [];
    return node.kind === 'function' || node.type === 'macro_definition'
      ? [{ name: nameOf(node), node }]
      : bindingsIn(node);
  });
  return groupBy(helpers, ({ name }) => name);
});
