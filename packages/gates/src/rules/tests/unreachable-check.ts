import { defineRule } from '../../integrity/rule.ts';
import { isReached } from '../../syntax/flow.ts';
import { quote } from '../wording.ts';
import { faultyAssertions } from './new-in-tests.ts';

export const unreachableCheck = defineRule({
  id: 'unreachable-check',
  summary: 'An assertion stands after a `return`, in a dead branch or in a loop over nothing.',
  level: 'always',
  fix: 'Remove what keeps the assertion from running.',
  check: (diff) =>
    faultyAssertions(
      diff,
      /\b(return|continue|if|for|while|and|or|def|function)\b|\[\]\.|= (async )?\([^)]*\) =>|&&|\|\||\s\?\s/,
      ({ node, relation }, test) => {
        // A failure that is never reached is the point of `fail()`, and `if (false)` is how a type test avoids running.
        if (relation === 'fail' || /@ts-expect-error|expectTypeOf/.test(node.closest('block')?.text ?? ''))
          return undefined;
        const isDead = isReached(node, test?.node ?? node.closest('function') ?? node) === false;
        return isDead ? { says: `never reaches ${quote(node)}` } : undefined;
      },
    ),
});
