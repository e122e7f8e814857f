import { cancel } from '../../integrity/cancel.ts';
import type { Diff } from '../../integrity/diff.ts';
import type { TestPair } from '../../integrity/test-diff.ts';
import { memoise } from '../../syntax/memoise.ts';
import type { Node } from '../../syntax/node.ts';
import type { Test } from '../../syntax/types.ts';
import {
  type Check,
  checksOf,
  type Expectation,
  expectationOf,
  expectationsOf,
  keyOf,
  sourceOf,
  valuesBehind,
} from './expectation.ts';
import { firstOfEach } from './first-of-each.ts';
import { isLaxer } from './loosening.ts';
import { NewHomes } from './new-homes.ts';
import { isSwitchedOff } from './new-marks.ts';
import { lostRows } from './rows.ts';
import { fatesAmong } from './successor.ts';

/** Something that an old test checked, and no test checks now. */
export interface Loss {
  kind: 'removed' | 'dropped' | 'loosened' | 'changed' | 'input';
  test: Test;
  /** The assertion, if `before` is only a value that it uses. */
  check?: Node;
  before: Node;
  after?: Node | undefined;
}

/** How an edited test differs, once the checks that are on both sides have cancelled out. */
interface Balance extends TestPair {
  lost: Expectation[];
  gained: Expectation[];
  laxer: Loss[];
  rows: { lost: Node[]; gained: Node[] };
}

/** Accounts for every check of the old tests, across the whole diff. Several rules report on the result. */
export const lossesOf = memoise(async (diff: Diff): Promise<Loss[]> => {
  const { edited, removed, added } = await diff.tests();
  const balances = edited.filter(({ before, after }) => runs(before) && runs(after)).map(balanceOf);
  const gone = removed.filter(runs);
  if (gone.length + balances.filter(({ lost, rows }) => lost.length + rows.lost.length > 0).length === 0) {
    return balances.flatMap(({ laxer }) => laxer);
  }
  const born = added.filter(runs);
  const grown = balances.filter(({ lost, gained, rows }) => lost.length + gained.length + rows.gained.length > 0);
  const fresh = [...balances.flatMap(({ gained }) => gained), ...born.flatMap(expectationsOf)];
  const homes = new NewHomes(diff, fresh, [...born, ...grown.map(({ after }) => after)]);
  const removals = gone.flatMap((test): Loss[] => {
    const checks = expectationsOf(test);
    return checks.length > 0 && checks.every((check) => homes.hasCheck(check))
      ? []
      : [{ kind: 'removed', test, before: test.node }];
  });
  const losses = [...removals, ...balances.flatMap((balance) => lossesIn(balance, homes))];
  // Many tests can share the helper or the table that was edited.
  return firstOfEach(losses, ({ before }) => before);
});

function runs({ marks }: Test): boolean {
  return !marks.some((mark) => isSwitchedOff(mark) && mark.kind !== 'fails');
}

function balanceOf(pair: TestPair): Balance {
  const laxer: Loss[] = [];
  const noteIfLaxer = (old: Check, now: Check): void => {
    if (isLaxer(old, now)) laxer.push({ kind: 'loosened', test: pair.before, before: old.node, after: now.node });
  };
  const [old, now] = cancel(checksOf(pair.before), checksOf(pair.after), sourceOf, noteIfLaxer);
  const [lost, gained] = cancel(old.map(expectationOf), now.map(expectationOf), keyOf, noteIfLaxer);
  return { ...pair, lost, gained, laxer, rows: lostRows(pair.before, pair.after) };
}

function lossesIn({ before: test, lost, gained, laxer, rows }: Balance, homes: NewHomes): Loss[] {
  const fateOf = fatesAmong(gained, homes.spell);
  const checks = lost.flatMap((old): Loss[] => {
    const fate = homes.hasCheck(old) ? undefined : fateOf(old);
    return !fate || fate.kind === 'kept' ? [] : [located(fate.kind, old, fate.successor)];
  });
  const cases = rows.lost
    .filter((row) => !homes.hasRow(row))
    .map(
      (before, index): Loss => ({
        kind: rows.gained[index] ? 'changed' : 'dropped',
        test,
        before,
        after: rows.gained[index],
      }),
    );
  return [...laxer, ...checks, ...cases];
}

/** Where an assertion reads the same as before, the edit is in a variable that it uses. */
function located(kind: Loss['kind'], { node, subject, test }: Check, successor: Check | undefined): Loss {
  const loss = { kind, test, before: node, after: successor?.node };
  if (successor?.node.code !== node.code) return loss;
  const [[before], [after]] = cancel(valuesBehind(node), valuesBehind(successor.node), ({ code }) => code);
  if (!before) return loss;
  const feedsSubject = subject !== undefined && valuesBehind(subject).includes(before);
  return { kind: feedsSubject ? 'input' : kind, test, check: node, before, after };
}
