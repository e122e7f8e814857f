import { chainOf } from '../chain.ts';
import { constantOf } from '../constant.ts';
import type { Node } from '../node.ts';
import { fromCondition } from './condition.ts';
import { fromFlat } from './flat.ts';
import { fromFluent } from './fluent.ts';
import type { Assertion } from './types.ts';

export type { Assertion, Relation } from './types.ts';

const known = new WeakMap<Node, Assertion[]>();

/** Every check below a node, in source order. */
export function assertionsIn(scope: Node): Assertion[] {
  let assertions = known.get(scope);
  if (!assertions) {
    assertions =
      scope.kind === 'string' ? [] : [...assertionsAt(scope).flatMap(normalised), ...scope.parts.flatMap(assertionsIn)];
    known.set(scope, assertions);
  }
  return assertions;
}

function assertionsAt(node: Node): Assertion[] {
  const [first] = node.parts;
  if (node.type === 'assert_statement' && first) return fromCondition(node, first);
  if (node.kind === 'throw') return node.closest('if') && /AssertionError/.test(node.text) ? [failure(node)] : [];
  if (node.kind !== 'call' && node.kind !== 'member') return [];
  const { parent } = node;
  const isInner = (parent?.kind === 'member' || parent?.kind === 'call') && parent.parts[0] === node;
  if (isInner && !/^(catch|then|finally)$/.test(parent.parts[1]?.text ?? '')) return [];
  const links = chainOf(node);
  if (/^(catch|then|finally)$/.test(links.at(-1)?.name ?? '')) return [];
  return fromFluent(node, links) ?? fromFlat(node, links);
}

function normalised(assertion: Assertion): Assertion[] {
  const { node, relation, subject, expected, negated } = assertion;
  const isBoolean = relation === 'equal' && expected[0]?.kind === 'boolean' && subject;
  const isTyped = node.file.language.oddValue === undefined;
  if (isBoolean && (isTyped || /^(binary|unary)$/.test(subject.bare.kind ?? ''))) {
    return fromCondition(node, subject, negated === /^true$/i.test(expected[0]?.text ?? ''));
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
