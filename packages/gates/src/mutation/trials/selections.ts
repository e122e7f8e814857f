import type { TrialTest } from '@pan/runners/trials';
import type { Probe } from './probe.ts';

const SLOW_MS = 500;
const NOT_WORTH_SKIPPING_MS = 2;
/** About one mutant in five outlives a selection, which then was wasted. */
const WORTH_SAVING = 1 / 4;

export const timeOf = (tests: readonly TrialTest[]): number => tests.reduce((sum, { ms }) => sum + ms, 0);

/**
 * The runs that a mutant meets in turn, each as the tests to leave out: the quick tests that reach it, then all that
 * do, then the others too, which may look at what those left behind. Unless `isThorough`, a slow test that neither
 * reaches it nor needs any other test is not worth that.
 */
export function selectionsFor(number: number, { tests, outsideTests }: Probe, isThorough: boolean): string[][] {
  const isAway = ({ hits }: TrialTest): boolean => !outsideTests.has(number) && !hits.includes(number);
  const isSlow = ({ ms }: TrialTest): boolean => ms > SLOW_MS;
  const selections = [tests.filter((test) => !isThorough && isAway(test) && isSlow(test) && test.standsAlone)];
  const total = timeOf(tests);
  for (const skipped of [tests.filter(isAway), tests.filter((test) => isAway(test) || isSlow(test))]) {
    const saved = timeOf(skipped) - timeOf(selections[0] ?? []);
    const isWorthIt = saved > Math.max(NOT_WORTH_SKIPPING_MS, WORTH_SAVING * (total - timeOf(skipped)));
    if (isWorthIt && skipped.length < tests.length) selections.unshift(skipped);
  }
  return selections.map((skipped) => skipped.map(({ name }) => name));
}
