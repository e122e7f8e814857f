import type { Assertion } from '../../syntax/assertions/index.ts';
import { constantOf, isLiteral, truthOf } from '../../syntax/constant.ts';
import type { Node } from '../../syntax/node.ts';

/** The name of a type, and a mock's check that lacks its `assert_` and so is only another mock. */
const ALWAYS_TRUTHY =
  /^typeof [\w.]+(\([^()]*\))?$|^[\w.]+\.(called_once|called_with|called_once_with|not_called|has_calls)\([^()]*\)$/;
export const SIZE = /\. (length|size|size \( \)|len \( \))$|^len \(/;

/** Whether an assertion holds by its spelling alone. Names are followed only inside `scope`. */
export function isConstant(
  { relation, subject, expected, negated, implied, matcher }: Assertion,
  scope: Node,
): boolean {
  // A literal that is cast to one of the project's types is there for the compiler.
  if (!subject || / as [A-Z]/.test(subject.text)) return false;
  const [wanted] = expected;
  const value = constantOf(subject, scope);
  const isFixed = value !== undefined || isLiteral(subject);
  const isObject = /^(list|record|function)$/.test(subject.bare.kind ?? '') && subject.bare.parts.length > 0;
  switch (relation) {
    case 'truthy':
      return isObject || ALWAYS_TRUTHY.test(subject.bare.text) ? !negated : truthOf(subject, scope) === !negated;
    case 'exists':
      return !negated && (isObject || (isFixed && value !== null));
    case 'equal': {
      if (implied) return value !== undefined && (String(value) === implied) !== negated;
      const other = wanted && constantOf(wanted, scope);
      if (value !== undefined && other !== undefined) return (value === other) !== negated;
      return isFixed && !!wanted && isLiteral(wanted) && (subject.bare.code === wanted.bare.code) !== negated;
    }
    case 'bound':
      if (SIZE.test(subject.bare.code)) return /^(>= 0|> \( - 1 \))$/.test(`${matcher} ${wanted?.code}`);
      return isFixed && expected.every(isLiteral);
    case 'throws':
      return (
        negated &&
        subject.kind === 'function' &&
        subject.field('body')?.kind === 'block' &&
        subject.field('body')?.parts.length === 0
      );
    case 'type':
      if (!negated && wanted?.text === 'object' && subject.file.language.name === 'python') return true;
      return matcher === 'typeof' && isFixed && expected.every(isLiteral);
    case 'part':
    case 'close':
      // Any other matcher is the project's own, and literals are how to test one.
      if (!/^(contains?|includes?|in|match|length|closeto)$/.test(matcher)) return false;
      return (
        (isFixed && expected.every(isLiteral)) ||
        (!negated && (/^(contain|include)/.test(matcher) ? wanted?.code === '""' : wanted?.text === '/.*/'))
      );
    default:
      return false;
  }
}
