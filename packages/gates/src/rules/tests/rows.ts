import { cancel } from '../../integrity/cancel.ts';
import { resolved } from '../../syntax/bindings.ts';
import { argumentsOf, callsTo, chainOf, pathOf } from '../../syntax/chain.ts';
import { iterableOf } from '../../syntax/flow.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import type { Test } from '../../syntax/types.ts';
import { keepsLiterals, literalsOf } from './literals.ts';
import { Lookup } from './lookup.ts';

/** The cases that a test is run over, by its runner or by a loop of its own. */
function rowsOf(test: Test): Node[] {
  const inner = reachOf(test).flatMap((scope) => [
    ...scope.search(/\bfor\b/).flatMap((node) => (node.kind === 'loop' && iterableOf(node)) || []),
    ...callsTo(scope, /\bforEach\b/).flatMap((call) => chainOf(call).at(-2)?.node ?? []),
    ...callsTo(scope, /\b(of|asList)\(/).filter(({ parent }) => parent?.kind === 'return'),
  ]);
  return [...new Set([...test.tables, ...inner].flatMap(rowsIn))];
}

/** The old rows that no new row holds the values of, and the new rows that are left over. */
export function lostRows(before: Test, after: Test): { lost: Node[]; gained: Node[] } {
  const [lost, gained] = cancel(...cancel(rowsOf(before), rowsOf(after), ({ text }) => text), ({ bare }) => bare.code);
  const heirs = new Lookup(gained, ({ code }) => literalsOf(code));
  const survives = ({ code }: Node): boolean => {
    const values = code.replace(/\b(name|desc\w*|title|id) [:=] "[^"]*"/, '');
    if (literalsOf(values).length === 0) return gained.length >= lost.length;
    return heirs.candidates(literalsOf(values)).some((other) => keepsLiterals(values, other.code));
  };
  return { lost: lost.filter((row) => !survives(row)), gained };
}

function rowsIn(table: Node): Node[] {
  if (table.type === 'attribute_item') return [table];
  const node = resolved(table);
  if (node.kind === 'list' || node.kind === 'record') return node.parts;
  if (node.type === 'composite_literal') return node.field('body')?.parts ?? [];
  if (node.type === 'annotation') return node.find(({ kind }) => kind === 'list').flatMap(({ parts }) => parts);
  if (/^(Stream|List|Arrays)\./.test(pathOf(node))) return argumentsOf(node);
  const [source] = /^(Object\.entries|enumerate)$/.test(pathOf(node))
    ? argumentsOf(node)
    : /\.(iter|into_iter|items)$/.test(pathOf(node))
      ? [chainOf(node).at(-2)?.node]
      : [];
  return source && source.start < table.end && !source.contains(table) ? rowsIn(source) : [];
}
