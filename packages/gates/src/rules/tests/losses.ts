import { cancel } from '../../integrity/cancel.ts';
import type { Diff } from '../../integrity/diff.ts';
import type { TestPair } from '../../integrity/test-diff.ts';
import { assertionsIn } from '../../syntax/assertions/index.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import { extentOf } from '../../syntax/structure.ts';
import type { Test } from '../../syntax/types.ts';
import {
  type Check,
  checksOf,
  type Expectation,
  expectationOf,
  expectationsOf,
  keyOf,
  literalsOf,
  sourceOf,
  valuesBehind,
} from './expectation.ts';
import { compare, isLaxer } from './loosening.ts';
import { isSwitchedOff } from './new-marks.ts';
import { withoutRenames } from './renames.ts';
import { lostRows } from './rows.ts';

/** Something that an old test checked, and no test checks now. */
export interface Loss {
  kind: 'removed' | 'dropped' | 'loosened' | 'changed' | 'input';
  test: Test;
  /** The assertion, if `before` is only a value that it uses. */
  check?: Node;
  before: Node;
  after?: Node | undefined;
}

const known = new WeakMap<Diff, Promise<Loss[]>>();

/** Accounts for every check of the old tests, across the whole diff. Several rules report on the result. */
export function lossesOf(diff: Diff): Promise<Loss[]> {
  const losses = known.get(diff) ?? account(diff);
  known.set(diff, losses);
  return losses;
}

async function account(diff: Diff): Promise<Loss[]> {
  const { edited, removed, added } = await diff.tests();
  const ran = ({ marks }: Test): boolean => !marks.some((mark) => isSwitchedOff(mark) && mark.kind !== 'fails');
  const pairs = edited.filter(({ before, after }) => ran(before) && ran(after)).map(withoutCommon);
  const gone = removed.filter(ran);
  if (gone.length === 0 && pairs.every(({ lost, laxer, rows }) => lost.length + laxer.length + rows.lost.length === 0))
    return [];

  const fresh = [...pairs.flatMap(({ gained }) => gained), ...added.filter(ran).flatMap(expectationsOf)];
  const spell = withoutRenames(diff);
  const keys = new Set(fresh.map((expectation) => spell(keyOf(expectation))));
  const homes = [
    ...new Set([
      ...fresh.map(({ test }) => test),
      ...pairs.filter(({ rows }) => rows.gained.length > 0).map(({ after }) => after),
    ]),
  ]
    .filter(isDataDriven)
    .map(codeInReach)
    .map((code) => ({ code, values: valuesIn(code) }));
  const survives = (old: Expectation): boolean => keys.has(spell(keyOf(old))) || isTabled(old, homes);

  const removals = gone.filter((test) => {
    const checks = expectationsOf(test);
    return checks.length === 0 || !checks.every(survives);
  });
  const losses = pairs.flatMap(({ before: test, after, lost, gained, laxer, rows }): Loss[] => {
    const isElsewhere = (row: Node): boolean =>
      literalsOf(row.code).length > 0 &&
      fresh.some(({ about, wants }) =>
        literalsOf(row.code).every((literal) => literalsOf(`${about} ${wants}`).includes(literal)),
      );
    const inNewTable = (row: Node): boolean =>
      added.some((other) => codeInReach(other).includes(row.code)) ||
      pairs.some((pair) => pair.rows.gained.some(({ code }) => code === row.code));
    return [
      ...laxer,
      ...lost.filter((old) => !survives(old)).flatMap((old) => explain(old, gained, after, spell)),
      ...rows.lost
        .filter((row) => !isElsewhere(row) && !inNewTable(row))
        .map((row, index): Loss => {
          const replacement = rows.gained[index];
          return { kind: replacement ? 'changed' : 'dropped', test, before: row, after: replacement };
        }),
    ];
  });
  const all = [...removals.map((test): Loss => ({ kind: 'removed', test, before: test.node })), ...losses];
  // Many tests can share the helper or the table that was edited.
  return [...new Map(all.toReversed().map((loss) => [loss.before, loss])).values()].reverse();
}

function withoutCommon(
  pair: TestPair,
): TestPair & { lost: Expectation[]; gained: Expectation[]; laxer: Loss[]; rows: ReturnType<typeof lostRows> } {
  const laxer: Loss[] = [];
  const noteIfLaxer = (old: Check, now: Check): void => {
    if (isLaxer(old, now)) laxer.push({ kind: 'loosened', test: pair.before, before: old.node, after: now.node });
  };
  const [old, now] = cancel(checksOf(pair.before), checksOf(pair.after), sourceOf, noteIfLaxer);
  const [lost, gained] = cancel(old.map(expectationOf), now.map(expectationOf), keyOf, noteIfLaxer);
  return { ...pair, lost, gained, laxer, rows: lostRows(pair.before, pair.after) };
}

/** What became of a check, judging by the checks that its test has gained. */
function explain(old: Expectation, gained: Expectation[], now: Test, spell: (code: string) => string): Loss[] {
  const loss = (kind: Loss['kind'], other?: Expectation): Loss[] => {
    // Where the assertion reads the same, the edit is in a variable that it uses.
    const isSame = other?.node.code === old.node.code;
    const [[before] = [], [after] = []] = isSame
      ? cancel(valuesBehind(old.node), valuesBehind(other.node), ({ code }) => code)
      : [];
    const feedsSubject = before && old.subject && valuesBehind(old.subject).includes(before);
    return [
      {
        kind: feedsSubject ? 'input' : kind,
        test: old.test,
        check: old.node,
        before: before ?? old.node,
        after: after ?? other?.node,
      },
    ];
  };
  const sameCheck = gained.filter(
    (other) =>
      other.relation === old.relation &&
      other.negated === old.negated &&
      spell(other.wants) === spell(old.wants) &&
      other.tolerance === old.tolerance &&
      (old.relation !== 'bound' || old.matcher === other.matcher),
  );
  const sameSubject = gained.filter((other) =>
    old.about ? spell(other.about) === spell(old.about) : other.matcher === old.matcher,
  );
  const verdicts = sameSubject.map((other) => compare(old, other));
  if (verdicts.includes('kept')) return [];
  const isRespelled = (other: Expectation): boolean => keepsLiterals(old.about, other.about);
  if (sameCheck.some(isRespelled)) return [];
  const isHelperCall = (other: Expectation): boolean =>
    other.relation === 'other' && keepsLiterals(`${old.about} ${old.wants}`, `${other.about} ${other.wants}`, true);
  if (gained.some(isHelperCall) && (old.relation === 'other' || !sameSubject[0])) return [];
  const rewritten = sameCheck.find(({ written }) => written === old.written);
  if (rewritten) return loss('input', rewritten);
  if (sameSubject[0]) return loss(verdicts[0] === 'loosened' ? 'loosened' : 'changed', sameSubject[0]);
  if (sameCheck[0]) return loss('input', sameCheck[0]);
  const namesake = gained.find(({ written }) => written === old.written);
  if (namesake)
    return compare(old, namesake) === 'kept'
      ? loss('input', namesake)
      : loss(compare(old, namesake) === 'loosened' ? 'loosened' : 'changed', namesake);
  // A check on the whole takes in a check on its part: `user.name` and then `user`.
  const whole = gained.find(
    (other) => other.relation === 'equal' && !other.negated && other.about && old.about.includes(other.about),
  );
  if (
    whole &&
    (old.relation !== 'equal' || /\b(len|length|size)\b/.test(old.about) || keepsLiterals(old.wants, whole.wants, true))
  )
    return [];
  if (old.relation === 'fail' && gained.some(({ relation }) => relation === 'throws')) return [];
  const standIn = gained.find((other) => other.node.line - now.node.line === old.node.line - old.test.node.line);
  return loss(standIn ? 'changed' : 'dropped', standIn);
}

/** Whether new code has all the literals of the old: it may have been given a further argument, or a new form. */
function keepsLiterals(old: string, now: string, inAnyOrder = false): boolean {
  const [was, is] = [literalsOf(old), literalsOf(now)];
  if (inAnyOrder) return was.every((literal) => is.includes(literal));
  return is.reduce((matched, literal) => matched + Number(literal === was[matched]), 0) >= was.length;
}

function isDataDriven(test: Test): boolean {
  const [, ...helpers] = reachOf(test);
  return (
    test.tables.length > 0 ||
    /\bfor\b|forEach/.test(test.node.text) ||
    helpers.some((helper) => assertionsIn(helper).length > 0)
  );
}

function codeInReach(test: Test): string {
  return reachOf(test)
    .flatMap(extentOf)
    .map(({ code }) => code)
    .join(' ');
}

/** Whether a check's inputs and result stand together in a table, or in a call to a helper. */
function isTabled({ about, wants }: Expectation, homes: readonly { code: string; values: string[] }[]): boolean {
  const wanted = valuesIn(`${about} ${wants}`);
  const width = wanted.length + 2;
  const called = about.match(/[\w$]+(?= \()/g) ?? [];
  const fits = (value: string, start: number, values: string[]): boolean =>
    wanted.includes(value) && cancel(wanted, values.slice(start, start + width), String)[0].length === 0;
  return (
    wanted.length > 1 &&
    homes.some(({ code, values }) => called.every((name) => code.includes(name)) && values.some(fits))
  );
}

/** Literals without their quotes, and split as `@CsvSource` splits them. */
function valuesIn(code: string): string[] {
  return literalsOf(code).flatMap((literal) => literal.replace(/^"|"$/g, '').split(/\s*,\s*/));
}
