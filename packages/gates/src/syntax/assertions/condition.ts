import { chainOf, optionOf, pathOf } from '../chain.ts';
import { constantOf, isLiteral, truthOf } from '../constant.ts';
import type { Node } from '../node.ts';
import { negatedIn, operation } from '../structure.ts';
import type { Assertion } from './types.ts';

/** Libraries differ a little in their default, and moving between them loosens nothing. */
export const USUAL_TOLERANCE = 1e-6;

const OPPOSITE: Record<string, string> = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const EQUALS = /^(equals|Equal|DeepEqual|isDeepStrictEqual|isEqual|eq|Is)$/;
const STANDARD = /^((reflect|errors|bytes|strings|slices|maps|cmp|Objects|Arrays|util)\.|isinstance|isDeepStrictEqual)/;
const PART = /^(includes|contains|startswith|endswith|hasprefix|hassuffix)$/;

/** The checks that are made by asserting that a condition holds or, if `negated`, that it does not. */
export function fromCondition(node: Node, expression: Node, negated = false): Assertion[] {
  const condition = expression.bare;
  const inner = negatedIn(condition);
  if (inner) return fromCondition(node, inner, !negated);
  const truthy: Assertion = { node, relation: 'truthy', matcher: 'true', negated, subject: condition, expected: [] };
  const { operator = '', left, right } = operation(condition) ?? {};
  if (!left || !right) return [fromPredicate(truthy, condition)];
  if ((negated ? /^(\|\||or)$/ : /^(&&|and)$/).test(operator) && truthOf(condition) === undefined) {
    return [left, right].flatMap((side) => fromCondition(node, side, negated));
  }
  const compared = { node, subject: left, expected: [right] };
  if (/^(===?|!==?|is|is not)$/.test(operator)) {
    return [refined({ ...compared, relation: 'equal', matcher: 'equal', negated: negated !== /!|not/.test(operator) })];
  }
  if (operator in OPPOSITE) return [refined({ ...compared, relation: 'bound', matcher: operator, negated })];
  if (operator === 'instanceof') return [{ ...compared, relation: 'type', matcher: operator, negated }];
  if (!/^(not )?in$/.test(operator)) return [truthy];
  return [
    {
      node,
      relation: 'part',
      matcher: 'contain',
      negated: negated !== (operator !== 'in'),
      subject: right,
      expected: [left],
    },
  ];
}

/** Puts the subject first, and reads the wildcards and tolerances that stand in for an expected value. */
export function refined(assertion: Assertion): Assertion {
  const { relation, subject, expected, negated, matcher } = assertion;
  const value = expected[0]?.bare;
  if (!subject || !value || (relation !== 'equal' && relation !== 'bound')) return assertion;
  const isWanted = (side: Node): boolean => isLiteral(side) || /^(want|expected|(pytest\.)?approx\()/.test(side.text);
  if (isWanted(subject) && !isWanted(value)) {
    return refined({ ...assertion, subject: value, expected: [subject], matcher: MIRRORED[matcher] ?? matcher });
  }
  if (relation === 'bound')
    return negated ? { ...assertion, matcher: OPPOSITE[matcher] ?? '', negated: false } : assertion;
  if (value.kind === 'null') {
    return negated
      ? { ...assertion, relation: 'exists', negated: false, expected: [] }
      : { ...assertion, expected: [], implied: 'null' };
  }
  const path = pathOf(value);
  const args = chainOf(value).at(-1)?.args ?? [];
  if (/^(expect\.anything|(mock\.)?ANY)$/.test(path)) return { ...assertion, relation: 'exists', expected: [] };
  if (path === 'expect.any') return { ...assertion, relation: 'type', expected: args };
  if (/^expect\.\w+(Containing|Matching)$/.test(path))
    return { ...assertion, relation: 'part', matcher: 'match', expected: args };
  if (!/^(pytest\.)?approx$/.test(path)) return assertion;
  const margins = [optionOf(args, 'rel'), optionOf(args, 'abs'), args[1]].map(numberOf);
  const tolerance = Math.max(...margins.map((margin) => margin ?? 0)) || USUAL_TOLERANCE;
  return { ...assertion, relation: 'close', expected: args.slice(0, 1), tolerance };
}

export function numberOf(node: Node | undefined): number | undefined {
  const value = node && constantOf(node);
  return typeof value === 'number' ? value : undefined;
}

function fromPredicate(truthy: Assertion, condition: Node): Assertion {
  const links = chainOf(condition);
  const { name = '', args = [] } = links.at(-1) ?? {};
  const [subject, value] = args.length === 1 ? [links.at(-2)?.node, args[0]] : args;
  // A function of the project's own that is called `equals` is the code under test.
  if (!subject || !value || (args.length > 1 && !STANDARD.test(condition.text))) return truthy;
  const compared = { ...truthy, subject, expected: [value] };
  if (EQUALS.test(name)) return refined({ ...compared, relation: 'equal', matcher: 'equal' });
  if (name === 'isinstance') return { ...compared, relation: 'type', matcher: 'instanceof' };
  const matcher = name.replace('_', '').toLowerCase();
  return PART.test(matcher) ? { ...compared, relation: 'part', matcher } : truthy;
}
