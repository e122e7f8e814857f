import { bindingsIn } from './bindings.ts';
import { wordsOf } from './code.ts';
import type { Node } from './node.ts';
import { nameOf, textOf } from './structure.ts';
import type { Test } from './types.ts';

const helpersByScope = new WeakMap<Node, Map<string, Node[]>>();
const reaches = new WeakMap<Test, Node[]>();
const mentions = new WeakMap<Node, Set<string>>();

/** A test, its tables, and the helpers and constants of its file that those mention, directly or not. */
export function reachOf(test: Test): Node[] {
  const known = reaches.get(test);
  if (known) return known;
  const own = test.node.file.inFileTests;
  const sharesFile = own.length > 0 && !/(^|\/)tests(\/|\.rs$)/.test(test.node.file.path);
  const scopes = test.node.ancestors
    .filter((node) => node.kind === 'block' && (!sharesFile || own.some((part) => part.contains(node))))
    .map(helpersOf)
    .filter(({ size }) => size > 0);
  const reach = new Set([test.node, ...test.tables.filter((table) => !test.node.contains(table))]);
  for (const node of scopes.length > 0 ? reach : []) {
    const words = mentions.get(node) ?? wordsOf(textOf(node));
    mentions.set(node, words);
    for (const word of words) {
      for (const helper of scopes.find((helpers) => helpers.has(word))?.get(word) ?? []) {
        // A function of the test's own name is an earlier definition, which the test has replaced.
        if (!helper.contains(test.node) && word !== nameOf(test.node)) reach.add(helper);
      }
    }
  }
  reaches.set(test, [...reach]);
  return [...reach];
}

/** The functions and values that a block declares, other than tests and imports. */
export function helpersOf(scope: Node): Map<string, Node[]> {
  let helpers = helpersByScope.get(scope);
  if (helpers) return helpers;
  helpers = new Map();
  const { tests, imports } = scope.file;
  const others = new Set([...tests, ...imports].map(({ node }) => node));
  for (const statement of scope.parts) {
    const node = /^(decorated_definition|export_statement)$/.test(statement.type)
      ? (statement.parts.at(-1) ?? statement)
      : statement;
    if (others.has(node) || others.has(node.bare)) continue;
    const isNamed = node.kind === 'function' || node.type === 'macro_definition';
    for (const found of isNamed ? [{ name: nameOf(node), node }] : bindingsIn(node)) {
      helpers.set(found.name, [...(helpers.get(found.name) ?? []), found.node]);
    }
  }
  helpersByScope.set(scope, helpers);
  return helpers;
}
