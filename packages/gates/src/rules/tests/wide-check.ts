import type { Assertion } from '../../syntax/assertions/index.ts';
import type { Node } from '../../syntax/node.ts';
import { operation } from '../../syntax/structure.ts';
import type { Test } from '../../syntax/types.ts';
import { SIZE } from './constant-check.ts';

const EITHER_BOOLEAN = /^[[({]\s*(true,\s*false|false,\s*true)\s*[\])}]$/i;
const INFINITY = /^-?(\w+(\.|::))?(float\(.[+-]?)?(positive_|neg(ative)?_)?inf(inity)?(.\))?$/i;
const ABOUT_RANGE = /bool|finite|\binf|nan\b|overflow|diverg|converg|reachable|bounded/i;

/** Whether an assertion admits any boolean or any finite number, in a test that does not say that this is its point. */
export function isWide(assertion: Assertion, { titles }: Test): boolean {
  return admitsAll(assertion) && !ABOUT_RANGE.test(titles.join(' ').replaceAll('_', ' '));
}

function admitsAll({ relation, matcher, negated, subject, expected }: Assertion): boolean {
  if (!subject || negated) return false;
  if (relation === 'part') return EITHER_BOOLEAN.test(subject.bare.text);
  if (relation === 'truthy') return coversEveryOrder(subject.bare);
  const limit = expected[0]?.bare.text ?? '';
  return relation === 'bound' && INFINITY.test(limit) && matcher.startsWith('>') === /-|neg/i.test(limit);
}

/** `n >= 0 or n < 0`. A size is never below zero, so there two of the three orders are all. */
function coversEveryOrder(condition: Node): boolean {
  const either = operation(condition);
  const [a, b] = either && /^(\|\||or)$/.test(either.operator) ? [either.left, either.right].map(operation) : [];
  if (!a || !b || a.left.code !== b.left.code || a.right.code !== b.right.code) return false;
  const orders = SIZE.test(a.left.code) && a.right.code === '0' ? '=>' : '<=>';
  return [...orders].every((order) => [a, b].some(({ operator }) => operator.replace(/!=+/, '<>').includes(order)));
}
