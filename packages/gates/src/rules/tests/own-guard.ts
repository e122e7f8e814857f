import { fromCondition } from '../../syntax/assertions/condition.ts';
import type { Assertion } from '../../syntax/assertions/index.ts';
import { argumentsOf, pathOf } from '../../syntax/chain.ts';
import type { Node } from '../../syntax/node.ts';
import { statementsOf } from '../../syntax/structure.ts';

export const SKIPS = /(^|\.)(skip(f|Now|Test)?|xfail)$/i;
const FAILS_OTHERWISE = /\b(throw|raise|done|reject|plan|assertions|hasAssertions)\b/;
const ASSUMES = /(^|\.)assume(True|False)?$/;

/** Whether the code just before an assertion lets the test reach it only if it holds. */
export function isOwnGuard(assertion: Assertion): boolean {
  const { node } = assertion;
  const isKnown = knownAt(node).some((known) => claimOf(known) === claimOf(assertion));
  return isKnown && !FAILS_OTHERWISE.test(node.closest('function')?.code ?? '');
}

/** A statement that ends the test, or this round of its loop, without failing. */
export function leavesQuietly(statement: Node): boolean {
  return (
    /^(return|continue)_/.test(statement.type) || (statement.bare.kind === 'call' && SKIPS.test(pathOf(statement)))
  );
}

function knownAt(node: Node): Assertion[] {
  const statement = [node, ...node.ancestors].find(({ parent }) => parent?.kind === 'block' || parent?.kind === 'if');
  if (!statement?.parent) return [];
  const { parent } = statement;
  const previous = parent.kind === 'block' ? parent.parts[parent.parts.indexOf(statement) - 1] : undefined;
  if (previous) return knownAfter(previous.bare);
  const branch = parent.kind === 'block' ? parent : statement;
  const guard = branch.parent;
  return guard?.kind === 'if' && guard.field('consequence') === branch ? claimsOf(guard.field('condition'), false) : [];
}

function knownAfter(statement: Node): Assertion[] {
  if (statement.kind === 'call' && ASSUMES.test(pathOf(statement)))
    return claimsOf(argumentsOf(statement)[0], pathOf(statement).endsWith('False'));
  const exit = statement.kind === 'if' ? statement.field('consequence') : undefined;
  return statementsOf(exit).some(leavesQuietly) ? claimsOf(statement.field('condition'), true) : [];
}

function claimsOf(condition: Node | undefined, negated: boolean): Assertion[] {
  return condition ? fromCondition(condition, condition, negated) : [];
}

function claimOf({ relation, matcher, negated, subject, expected, implied }: Assertion): string {
  const value = relation === 'equal' ? (implied ?? expected[0]?.text.toLowerCase()) : undefined;
  if (value === 'true' || value === 'false')
    return ['truthy', negated === (value === 'true'), subject?.bare.code].join();
  const operands = [subject, ...expected].map((operand) => operand?.bare.code);
  return [/^(bound|part)$/.test(relation) ? matcher : relation, negated, ...operands].join();
}
