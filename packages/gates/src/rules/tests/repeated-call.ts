import { defineRule } from '../../integrity/rule.ts';
import { quote } from '../wording.ts';
import { faultyAssertions } from './new-in-tests.ts';
import { onlyComparesWithItself, repeatsCall, testsThatChecked } from './sameness.ts';

export const repeatedCall = defineRule({
  id: 'repeated-call',
  summary: 'A new test only compares a call with the same call.',
  level: 'review',
  fix: 'Compare with the value that you expect. If sameness is the point, say so in the name of the test.',
  async check(diff) {
    const weakened = await testsThatChecked(diff);
    return faultyAssertions(diff, /./, (assertion, test) =>
      test && onlyComparesWithItself(assertion, test) && repeatsCall(assertion) && !weakened.has(test)
        ? { says: `shows only that a call gives the same result twice: ${quote(assertion.node)}` }
        : undefined,
    );
  },
});
