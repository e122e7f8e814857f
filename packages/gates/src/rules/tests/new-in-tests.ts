import { type Diff, type Sighting, subtract } from '../../integrity/diff.ts';
import { holdsTests } from '../../integrity/test-diff.ts';
import { type Assertion, assertionsIn } from '../../syntax/assertions/index.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import type { Test } from '../../syntax/types.ts';
import { isHelper } from '../files.ts';
import { theTest } from '../wording.ts';
import { isSwitchedOff } from './new-marks.ts';

/** What `find` sees in the tests and helpers that the change touched, and did not see there before. */
export async function newInTests(diff: Diff, find: (scope: Node) => Sighting[]): Promise<Sighting[]> {
  const { edited, added, removed } = await diff.tests();
  const search = async (tests: Test[], side: 'before' | 'after'): Promise<Sighting[]> => {
    const helpers = diff.files
      .flatMap((file) => file[side] ?? [])
      .filter((file) => isHelper(file) && !holdsTests(file));
    const roots = await Promise.all(helpers.map(async (file) => (await file.syntax())?.root ?? []));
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

/** The new assertions that `fault` has words for: the rest of a sentence that begins with the test. */
export function faultyAssertions(
  diff: Diff,
  fault: (assertion: Assertion, test: Test | undefined) => { says: string; at?: Node } | undefined,
): Promise<Sighting[]> {
  return newInTests(diff, (scope) => {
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
    return [...new Map(sightings.toReversed().map((sighting) => [sighting.after, sighting])).values()].reverse();
  });
}
