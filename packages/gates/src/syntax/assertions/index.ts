import { chainOf } from '../chain.ts';
import { constantOf } from '../constant.ts';
import { memoise } from '../memoise.ts';
import type { Node } from '../node.ts';
import type { Syntax } from '../syntax.ts';
import { fromCondition } from './condition.ts';
import { fromFlat } from './flat.ts';
import { fromFluent } from './fluent.ts';
import type { Assertion } from './types.ts';

export type { Assertion, Relation } from './types.ts';

/** A word of every assertion that we know, so that the rest of a test need not be opened. */
const SIGNS =
  /[aA]ssert|expect|\b(should|_?verify|_?check|ensure|must|fail|raises|panic|unwrap|require\.|t\.(?!plan|after|test|Run|Helper)|(tb|b|f|s|suite)\.[A-Z])/;

const signsIn = memoise(({ imports }: Syntax): RegExp => {
  const imported = imports.filter(({ from }) => /assert(\/strict)?$/.test(from)).flatMap(({ names }) => names);
  return new RegExp([SIGNS.source, ...imported.map(({ local }) => `\\b${local.replace(/\W/g, '.')}\\b`)].join('|'));
});

const normalisedAt = memoise((node: Node): Assertion[] => assertionsAt(node).flatMap(normalised));

/** Every check below a node, in source order. */
export const assertionsIn = memoise((scope: Node): Assertion[] => {
  const candidates = scope
    .search(signsIn(scope.file))
    .map((node) => (node.text === 'AssertionError' && node.closest('throw')) || chainAround(node));
  return [...new Set(candidates)].filter((node) => scope.contains(node)).flatMap(normalisedAt);
});

/** The whole chain of calls that a name is part of, up to any promise handler. */
function chainAround(node: Node): Node {
  const { parent } = node;
  const isLink = parent?.kind === 'member' || parent?.kind === 'call' || parent?.type === 'generic_function';
  const continues = isLink && (parent.parts[0] === node || node.kind === 'name');
  return continues && !/^(catch|then|finally)$/.test(parent.parts[1]?.text ?? '') ? chainAround(parent) : node;
}

function assertionsAt(node: Node): Assertion[] {
  const [first] = node.parts;
  if (node.type === 'assert_statement' && first) return fromCondition(node, first);
  if (node.kind === 'throw') return node.closest('if') && /AssertionError/.test(node.text) ? [failure(node)] : [];
  if (node.kind !== 'call' && node.kind !== 'member') return [];
  const links = chainOf(node);
  return fromFluent(node, links) ?? fromFlat(node, links);
}

function normalised(assertion: Assertion): Assertion[] {
  const { node, relation, subject, expected, negated } = assertion;
  const isBoolean = relation === 'equal' && /^(Boolean\.)?(true|false)$/i.test(expected[0]?.text ?? '') && subject;
  const isTyped = node.file.language.oddValue === undefined;
  if (isBoolean && (isTyped || /^(binary|unary|ternary)$/.test(subject.bare.kind ?? ''))) {
    return fromCondition(node, subject, negated === /true$/i.test(expected[0]?.text ?? ''));
  }
  const alwaysFails = relation === 'truthy' && subject?.kind === 'boolean' && constantOf(subject) === negated;
  if (relation !== 'fail' && !alwaysFails) return [assertion];
  // `if got != want { t.Error() }` asserts the opposite of its condition.
  const branch = node.closest('block');
  const guard = node.parent?.parent?.kind === 'if' ? node.parent.parent : branch?.parent;
  const condition =
    guard?.kind === 'if' && guard.field('consequence')?.contains(node) ? guard.field('condition') : undefined;
  return guard && condition ? fromCondition(guard, condition, true) : [failure(node)];
}

function failure(node: Node): Assertion {
  return { node, relation: 'fail', matcher: 'fail', negated: false, expected: [] };
}
