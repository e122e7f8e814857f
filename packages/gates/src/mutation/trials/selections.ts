import type { TrialTest } from '@pan/runners/trials';
import type { Probe } from './probe.ts';

const SLOW_TEST_MS = 500;
const SLOW_UNIT_MS = 3000;
const NOT_WORTH_SKIPPING_MS = 2;
/** About one mutant in five outlives a selection, which then was wasted. */
const WORTH_SAVING = 1 / 4;

export const timeOf = (tests: readonly TrialTest[]): number => tests.reduce((sum, { ms }) => sum + ms, 0);

export const isSlowUnit = ({ ms }: Probe): boolean => ms >= SLOW_UNIT_MS;

const isSlow = ({ ms }: TrialTest): boolean => ms > SLOW_TEST_MS;

function missing(number: number, { outsideTests }: Probe): (test: TrialTest) => boolean {
  return ({ hits }) => !outsideTests.has(number) && !hits.includes(number);
}

/** The tests of a slow unit to leave out so that it is quick and still reaches the mutant, if that can be done. */
export function quickSelection(number: number, probe: Probe): string[] | undefined {
  const isAway = missing(number, probe);
  const skipped = probe.tests.filter((test) => isAway(test) || isSlow(test));
  const isQuick = skipped.length < probe.tests.length && timeOf(skipped) > probe.ms / 2;
  return isQuick ? skipped.map(({ name }) => name) : undefined;
}

/**
 * The runs that a mutant meets in turn, each as the tests to leave out: the quick tests that reach it, then all that
 * do, then the others too, which may look at what those left behind. Unless `isThorough`, a slow test that neither
 * reaches it nor needs any other test is not worth that.
 */
export function selectionsFor(number: number, probe: Probe, isThorough: boolean): string[][] {
  const { tests } = probe;
  const isAway = missing(number, probe);
  const selections = [tests.filter((test) => !isThorough && isAway(test) && isSlow(test) && test.standsAlone)];
  const total = timeOf(tests);
  for (const skipped of [tests.filter(isAway), tests.filter((test) => isAway(test) || isSlow(test))]) {
    const saved = timeOf(skipped) - timeOf(selections[0] ?? []);
    const isWorthIt = saved > Math.max(NOT_WORTH_SKIPPING_MS, WORTH_SAVING * (total - timeOf(skipped)));
    if (isWorthIt && skipped.length < tests.length) selections.unshift(skipped);
  }
  return selections.map((skipped) => skipped.map(({ name }) => name));
}
