import { bindingOf, soleBindingOf } from './bindings.ts';
import { argumentsOf } from './chain.ts';
import { isPlainString, stringValue } from './code.ts';
import type { Node } from './node.ts';
import { platformTruth } from './platform.ts';
import { negatedIn, operation } from './structure.ts';

type Value = string | number | boolean | null;

const MAX_HOPS = 6;
const OPPOSITES = [
  [' != ', ' == '],
  [' !== ', ' === '],
  [' is not ', ' is '],
  [' not in ', ' in '],
  ['. is_err ', '. is_ok '],
  ['. is_none ', '. is_some '],
] as const;
const OPERATORS: Record<string, (left: number, right: number) => Value> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  ...Object.fromEntries(['==', '===', 'is'].map((name) => [name, (a: number, b: number) => a === b])),
  ...Object.fromEntries(['!=', '!==', 'is not'].map((name) => [name, (a: number, b: number) => a !== b])),
};

/** The value of an expression that no code under test can influence. Names are followed only inside `within`. */
export function constantOf(expression: Node, within = expression.file.root, hops = MAX_HOPS): Value | undefined {
  const node = expression.bare;
  if (node.kind === 'boolean') return /^true$/i.test(node.text);
  if (node.kind === 'null') return null;
  if (node.kind === 'number') return Number.isNaN(Number(node.code)) ? undefined : Number(node.code);
  if (node.kind === 'string') return isPlainString(node) ? stringValue(node) : undefined;
  if (hops === 0) return undefined;
  const inner = (part: Node): Value | undefined => constantOf(part, within, hops - 1);
  if (node.kind === 'name') {
    const value = bindingOf(node)?.value;
    const constant = value && within.contains(value) ? inner(value) : undefined;
    return constant !== undefined && soleBindingOf(node) ? constant : undefined;
  }
  if (node.kind === 'call') {
    const [argument] = /^(Boolean|bool)\(/.test(node.text) ? argumentsOf(node) : [];
    return argument && truthOf(argument, within, hops - 1);
  }
  const negated = negatedIn(node);
  if (negated) return not(truthOf(negated, within, hops - 1));
  if (/^-\s*[\d.]+$/.test(node.text)) return Number(node.text.replace(/\s/g, ''));
  const { operator = '', left, right } = operation(node) ?? {};
  if (!left || !right) return undefined;
  const [a, b] = [inner(left), inner(right)];
  return a === undefined || b === undefined ? undefined : OPERATORS[operator]?.(a as number, b as number);
}

/** Whether a condition always holds, never holds, or (undefined) depends. */
export function truthOf(condition: Node, within = condition.file.root, hops = MAX_HOPS): boolean | undefined {
  const node = condition.bare;
  const { operator = '', left, right } = operation(node) ?? {};
  if (left && right && hops > 0 && /^(&&|\|\||and|or)$/.test(operator)) {
    const decisive = /\|\||or/.test(operator);
    const sides = [left, right].map((side) => truthOf(side, within, hops - 1));
    if (sides.includes(decisive) || areOpposite(left, right)) return decisive;
    return sides.includes(undefined) ? undefined : !decisive;
  }
  if (node.kind === 'function' || (/^(array|object|generator_expression)$/.test(node.type) && hops === MAX_HOPS))
    return true;
  if (node.type === 'macro_invocation' && /^matches!\(.*,\s*_,?\s*\)$/s.test(node.text)) return true;
  if (node.kind === 'ternary' && hops > 0) {
    const [yes, no] = node.parts
      .filter((part) => part !== (node.field('condition') ?? node.parts[1]))
      .map((part) => truthOf(part, within, hops - 1));
    return yes === no ? yes : undefined;
  }
  const bound = hops > 0 ? bindingOf(node)?.value : undefined;
  if (bound && within.contains(bound)) {
    const truth = truthOf(bound, within, hops - 1);
    return truth !== undefined && soleBindingOf(node) ? truth : undefined;
  }
  const value = constantOf(node, within, hops);
  return value === undefined ? platformTruth(node) : Boolean(value);
}

/** Whether a node is spelled out in full: a literal, or a list or record of them. */
export function isLiteral(expression: Node): boolean {
  const node = expression.bare;
  if (node.kind === 'pair') return node.parts.slice(1).every(isLiteral);
  if (node.kind === 'list' || node.kind === 'record' || node.kind === 'unary') return node.parts.every(isLiteral);
  return isPlainString(node) || /^(number|boolean|null)$/.test((node as Node).kind ?? '');
}

export function not(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

function areOpposite(left: Node, right: Node): boolean {
  const positive = (node: Node): string => OPPOSITES.reduce((code, [no, yes]) => code.replace(no, yes), node.code);
  const negates = (a: Node, b: Node): boolean => negatedIn(a)?.code === b.code;
  return (
    negates(left, right) || negates(right, left) || (left.code !== right.code && positive(left) === positive(right))
  );
}
