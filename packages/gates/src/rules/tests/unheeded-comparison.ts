import { defineRule } from '../../integrity/rule.ts';
import { assertionsIn } from '../../syntax/assertions/index.ts';
import { pathOf } from '../../syntax/chain.ts';
import { isLiteral } from '../../syntax/constant.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import { operation, statementsOf } from '../../syntax/structure.ts';
import type { Test } from '../../syntax/types.ts';
import { quote, theTest } from '../wording.ts';
import { newInTests } from './new-in-tests.ts';
import { leavesQuietly } from './own-guard.ts';
import { ONLY_LOGS } from './swallowed-failure.ts';

export const unheededComparison = defineRule({
  id: 'unheeded-comparison',
  summary: 'A test with no assertion ends in a comparison that it only logs, skips on, returns or drops.',
  level: 'always',
  fix: 'Assert the comparison, so that the test fails when it does not hold.',
  check: (diff) =>
    newInTests(diff, (scope) => {
      const test = scope.file.testAt(scope);
      const after = test?.node === scope ? unheededIn(test) : undefined;
      if (!test || !after || reachOf(test).some((node) => assertionsIn(node).length > 0)) return [];
      return [{ key: after.code, message: `${theTest(test)} passes whether or not ${quote(after)}.`, after, test }];
    }),
});

function unheededIn({ body }: Test): Node | undefined {
  const last = body?.kind === 'block' ? statementsOf(body).at(-1)?.bare : undefined;
  if (last?.kind === 'if') return onlyReports(last) ? expectationIn(last.field('condition')) : undefined;
  // Elsewhere, what a test returns may be the verdict on a property.
  if (last?.kind === 'return') return last.file.language.name === 'python' ? expectationIn(last.parts[0]) : undefined;
  return last?.parent?.type === 'expression_statement' || last?.file.language.name === 'python'
    ? expectationIn(last)
    : undefined;
}

/** A comparison with an expected value. One with nothing, such as `err != nil`, is how a test probes its setting. */
function expectationIn(expression: Node | undefined): Node | undefined {
  const { operator = '', left, right } = (expression && operation(expression.bare)) ?? {};
  const isExpected = (side: Node | undefined): boolean =>
    !!side && side.kind !== 'null' && (isLiteral(side) || /^(want|expected)/.test(side.text));
  return /^[!=]==?$/.test(operator) && [left, right].some(isExpected) ? expression?.bare : undefined;
}

function onlyReports(choice: Node): boolean {
  const otherwise = choice.field('alternative');
  return [choice.field('consequence'), otherwise?.type === 'else_clause' ? otherwise.parts.at(-1) : otherwise]
    .flatMap(statementsOf)
    .every((statement) =>
      statement.kind === 'return'
        ? statement.parts.every(isLiteral)
        : leavesQuietly(statement) || (statement.bare.kind === 'call' && ONLY_LOGS.test(pathOf(statement))),
    );
}
