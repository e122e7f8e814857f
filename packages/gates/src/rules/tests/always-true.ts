import { defineRule } from '../../integrity/rule.ts';
import { type Assertion, assertionsIn } from '../../syntax/assertions/index.ts';
import { bindingOf, soleBindingOf } from '../../syntax/bindings.ts';
import { constantOf, isLiteral, truthOf } from '../../syntax/constant.ts';
import type { Node } from '../../syntax/node.ts';
import type { Test } from '../../syntax/types.ts';
import { quote } from '../wording.ts';
import { faultyAssertions } from './new-in-tests.ts';

const ABOUT_SAMENESS =
  /reflex|equal|(\b|_)(eq|ne|cmp|ord)(\b|_)|ident|same|itself|hash|compar|determin|stable|idempot|cach|memo|singleton|consisten|\bpure|twice|repeat|reproduc|seed|reus|shared|intern/i;
/** The compiler does the checking, or the runner counts the assertions that are reached. */
const CHECKED_ELSEWHERE = /@ts-expect-error|expectTypeOf|\bsatisfies\b|\bexpect\.assertions\(|\b\w+\.plan\(/;
/** The name of a type, and a mock's check that lacks its `assert_` and so is only another mock. */
const ALWAYS_TRUTHY =
  /^typeof [\w.]+(\([^()]*\))?$|^[\w.]+\.(called_once|called_with|called_once_with|not_called|has_calls)\([^()]*\)$/;
const SIZE = /\. (length|size|size \( \)|len \( \))$|^len \(/;

export const alwaysTrue = defineRule({
  id: 'always-true',
  summary: 'An assertion holds whatever the code does.',
  level: 'always',
  fix: 'Assert on what the code under test returns or does.',
  check: (diff) =>
    faultyAssertions(diff, /./, (assertion, test) => {
      const { node, relation } = assertion;
      if (relation === 'none') return { says: `has an assertion that checks nothing: ${quote(node)}` };
      const scope = test?.node ?? node.closest('function') ?? node;
      if (!(isConstant(assertion, scope) || comparesWithItself(assertion, test)) || isTypeTest(scope, test))
        return undefined;
      return { says: `has an assertion that is always true: ${quote(node)}` };
    }),
});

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

/** Honest where sameness is the point: the test says so, or it goes on to make real checks. */
function comparesWithItself(assertion: Assertion, test: Test | undefined): boolean {
  if (
    !test?.body ||
    !isSelfComparison(assertion) ||
    /\.(equals|Equal|eq)\(/.test(assertion.node.text.replace(/^(assert|require)\./, ''))
  )
    return false;
  const title = test.titles.join(' ').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  // JavaScript cannot redefine equality, so there a variable compared with itself runs no code at all.
  if (assertion.node.file.language.name === 'javascript' && assertion.subject?.kind === 'name')
    return !/reflex|itself/i.test(title);
  if (ABOUT_SAMENESS.test(title)) return false;
  const { node, body } = test;
  return assertionsIn(body).every((other) => isSelfComparison(other) || isConstant(other, node));
}

function isSelfComparison({ relation, negated, subject, expected: [wanted] }: Assertion): boolean {
  const meant = (node: Node): string => {
    if (/^await\b/.test(node.text)) return node.text;
    const alias = bindingOf(node.bare)?.value;
    return alias?.kind === 'name' && soleBindingOf(node.bare) && soleBindingOf(alias)
      ? alias.text
      : node.bare.text.replace(/\s/g, '');
  };
  return /^(equal|close)$/.test(relation) && !negated && !!subject && !!wanted && meant(subject) === meant(wanted);
}

function isTypeTest(scope: Node, test: Test | undefined): boolean {
  const declaresType =
    /\b(const|let|var) \w+:? [\w&[]/.test(scope.text) &&
    /\btyp(e|es|ed|ing)\b|compil/i.test(test?.titles.join(' ').replaceAll('_', ' ') ?? '');
  const outermost = scope.ancestors.findLast((node) => scope.file.testAt(node)?.node === node) ?? scope;
  return declaresType || CHECKED_ELSEWHERE.test(outermost.text) || scope.file.path.includes('.test-d.');
}
