import type { Run, RunOptions } from '@pan/runners';
import type { Lab } from './lab.ts';
import type { Results } from './results.ts';

export interface Baseline {
  results: Results;
  /** Why a failure at the base proves nothing. A pass there holds all the same. */
  doubt: string | undefined;
}

/** How these tests fared before the change. With no `only`, the whole suite. */
export async function runBaseline(lab: Lab, only: RunOptions['only']): Promise<Baseline> {
  const experiment = {
    purpose: 'the base, for comparison',
    tree: lab.change.base,
    suites: await lab.suites('base'),
    only,
  };
  let results = await lab.run(experiment);
  // With the change's dependencies, a test that an upgrade broke would seem to have been failing all along.
  const lockfileChanged = lab.change.files.some(({ role, status }) => role === 'lockfile' && status !== 'added');
  if (
    lockfileChanged &&
    results.runs.some(({ exitCode, failedSteps }) => exitCode !== 0 && !onlyLintFailed(failedSteps))
  ) {
    const own = await lab.run({ ...experiment, purpose: 'the base, with its own dependencies', dependencies: 'own' });
    const doubt = own.doubt(results);
    if (doubt) return { results, doubt };
    results = own;
  }
  return { results, doubt: results.doubt((await lab.head()).results) };
}

export function onlyLintFailed(failedSteps: Run['failedSteps']): boolean {
  return failedSteps.length > 0 && failedSteps.every(({ kind }) => kind === 'check');
}
