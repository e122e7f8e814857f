import type { Suite } from '@pan/runners';
import type { HeadRun } from '../../lab/head-run.ts';
import type { Numbered } from '../wiring/wire.ts';
import type { Probe } from './probe.ts';
import type { Scope } from './rewritten.ts';
import type { Staged } from './staged.ts';

/** Whether a unit had tests that failed with the switches in, or failed as a whole. */
export const isTroubled = ({ failing, isBroken }: Probe): boolean => isBroken || failing.size > 0;

/** Whether it has tests that fail only in trials, such as one that reads its subject's source. */
export function isDisturbed({ unit, failing, isBroken }: Probe, { results, flaky }: HeadRun): boolean {
  if (isBroken) return !unit.file || !results.loadFailureIn(unit.file);
  const failed = [...results.with('failed'), ...flaky].filter(({ file }) => !unit.file || file === unit.file);
  return [...failing].some((name) => !failed.some(({ titles }) => titles.some((title) => name.endsWith(title))));
}

/** The tests that trials could not speak for, and that might yet notice this mutant. */
export function leftoverScope(
  site: Numbered,
  staged: Staged,
  { suites, disturbed, isUnsure }: { suites: Suite[]; disturbed: ReadonlySet<Probe>; isUnsure: boolean },
): Scope | undefined {
  if (!staged.wired.has(site)) return { suites, files: undefined };
  const whole = suites.filter((suite) => staged.unknown.has(suite) || staged.strays.get(suite)?.has(site.number));
  const units = staged.rigs.flatMap(({ suite, probes }) =>
    probes
      .filter(
        (probe) => disturbed.has(probe) || ((isUnsure || staged.untidy.has(suite)) && probe.reached.has(site.number)),
      )
      .map(({ unit }) => ({ suite, file: unit.file })),
  );
  if (whole.length + units.length === 0) return undefined;
  const files = units.flatMap(({ file }) => file ?? []);
  return {
    suites: suites.filter((suite) => whole.includes(suite) || units.some((unit) => unit.suite === suite)),
    files: whole.length === 0 && files.length === units.length ? [...new Set(files)].sort() : undefined,
  };
}
