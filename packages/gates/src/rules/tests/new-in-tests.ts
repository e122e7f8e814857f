import { type Diff, type Sighting, subtract } from '../../integrity/diff.ts';
import { holdsTests } from '../../integrity/test-files.ts';
import { type Assertion, assertionsIn } from '../../syntax/assertions/index.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import type { Test } from '../../syntax/types.ts';
import { isHelper } from '../files.ts';
import { theTest } from '../wording.ts';
import { firstOfEach } from './first-of-each.ts';
import { isSwitchedOff } from './new-marks.ts';

/** What `find` sees in the tests and helpers that the change touched, and did not see there before. */
export async function newInTests(diff: Diff, find: (scope: Node) => Sighting[]): Promise<Sighting[]> {
  const { edited, added, removed } = await diff.tests();
  const search = async (tests: Test[], side: 'before' | 'after'): Promise<Sighting[]> => {
    const helpers = diff.files
      .flatMap((file) => file[side] ?? [])
      .filter((file) => !holdsTests(file) && (isHelper(file) || (file.other && isHelper(file.other))));
    const roots = await Promise.all(
      helpers.map(async (file) => changedFunctions((await file.syntax())?.root, file.other?.text ?? '')),
    );
    const scopes = new Set([...tests.flatMap(reachOf), ...roots.flat()]);
    const outermost = [...scopes].filter((scope) => !scope.ancestors.some((ancestor) => scopes.has(ancestor)));
    return outermost.flatMap(find);
  };
  const running = [...edited.map(({ after }) => after), ...added].filter(({ marks }) => !marks.some(isSwitchedOff));
  const after = await search(running, 'after');
  return after.length === 0
    ? []
    : subtract(after, await search([...edited.map(({ before }) => before), ...removed], 'before'));
}

function changedFunctions(node: Node | undefined, other: string): Node[] {
  if (!node) return [];
  if (node.kind === 'function') return other.includes(node.text) ? [] : [node];
  return node.parts
    .filter(({ text }) => /assert|expect|\bt\./i.test(text))
    .flatMap((part) => changedFunctions(part, other));
}

/**
 * The new assertions that `fault` has words for: the rest of a sentence that begins with the test.
 * Code that does not match `hint` cannot have the fault.
 */
export function faultyAssertions(
  diff: Diff,
  hint: RegExp,
  fault: (assertion: Assertion, test: Test | undefined) => { says: string; at?: Node } | undefined,
): Promise<Sighting[]> {
  return newInTests(diff, (scope) => {
    if (!hint.test(scope.text)) return [];
    const sightings = assertionsIn(scope).flatMap((assertion) => {
      const test = scope.file.testAt(assertion.node);
      const found = fault(assertion, test);
      if (!found) return [];
      const after = found.at ?? assertion.node;
      return [
        {
          key: found.at ? `${test?.titles.at(-1)}` : after.code,
          message: `${theTest(test)} ${found.says}.`,
          after,
          test,
        },
      ];
    });
    return firstOfEach(sightings, ({ after }) => after);
  });
}
