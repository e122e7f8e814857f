import { defineRule } from '../../integrity/rule.ts';
import { type Assertion, assertionsIn } from '../../syntax/assertions/index.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import type { Test } from '../../syntax/types.ts';
import { quote } from '../wording.ts';
import { isConstant } from './constant-check.ts';
import { faultyAssertions } from './new-in-tests.ts';
import { isOwnGuard } from './own-guard.ts';
import { isSelfComparison, onlyComparesWithItself, repeatsCall, testsThatChecked } from './sameness.ts';
import { isWide } from './wide-check.ts';

/** The compiler does the checking, or the runner counts the assertions that are reached. */
const CHECKED_ELSEWHERE = /@ts-expect-error|expectTypeOf|\bsatisfies\b|\bexpect\.assertions\(|\b\w+\.plan\(/;

export const alwaysTrue = defineRule({
  id: 'always-true',
  summary: 'An assertion holds whatever the code does.',
  level: 'always',
  fix: 'Assert on what the code under test returns or does.',
  async check(diff) {
    const weakened = await testsThatChecked(diff);
    const isIdle = (assertion: Assertion, test: Test): boolean =>
      (onlyComparesWithItself(assertion, test) && (!repeatsCall(assertion) || weakened.has(test))) ||
      (admitsAnything(assertion, test) && hasNoRealCheck(test));
    return faultyAssertions(diff, /./, (assertion, test) => {
      const { node, relation } = assertion;
      if (relation === 'none') return { says: `has an assertion that checks nothing: ${quote(node)}` };
      const scope = test?.node ?? node.closest('function') ?? node;
      if (!(isConstant(assertion, scope) || (test && isIdle(assertion, test))) || isTypeTest(scope, test))
        return undefined;
      return isOwnGuard(assertion)
        ? { says: `reaches ${quote(node)} only if it holds` }
        : { says: `has an assertion that is always true: ${quote(node)}` };
    });
  },
});

/** Beside a real check, such an assertion narrows a type or rules out an odd value. Alone, it is no test. */
function admitsAnything(assertion: Assertion, test: Test): boolean {
  return isWide(assertion, test) || isOwnGuard(assertion);
}

function hasNoRealCheck(test: Test): boolean {
  return reachOf(test)
    .flatMap(assertionsIn)
    .every((check) => admitsAnything(check, test) || isSelfComparison(check) || isConstant(check, test.node));
}

function isTypeTest(scope: Node, test: Test | undefined): boolean {
  const declaresType =
    /\b(const|let|var) \w+:? [\w&[]/.test(scope.text) &&
    /\btyp(e|es|ed|ing)\b|compil/i.test(test?.titles.join(' ').replaceAll('_', ' ') ?? '');
  const outermost = scope.ancestors.findLast((node) => scope.file.testAt(node)?.node === node) ?? scope;
  return declaresType || CHECKED_ELSEWHERE.test(outermost.text) || scope.file.path.includes('.test-d.');
}
