import type { Run, TestRef, TestResult } from '@pan/runners';
import type { Experiment, Lab } from './lab.ts';
import type { Results } from './results.ts';

export interface Baseline {
  results: Results;
  /** Whether the whole suite ran, and not only the tests that were asked for. */
  isWhole: boolean;
  /** Why a failure at the base proves nothing. A pass there holds all the same. */
  doubt: string | undefined;
}

/** How these tests, or all those of these files, fared before the change. With none named, the whole suite. */
export async function runBaseline(lab: Lab, wanted?: Iterable<TestRef | string>): Promise<Baseline> {
  const { results: head } = await lab.head();
  const only = wanted && [...wanted].map((one) => (typeof one === 'string' ? { file: one } : one));
  const experiment = {
    purpose: 'the base, for comparison',
    tree: lab.change.base,
    suites: await lab.suites('base'),
    only,
  };
  const results = await lab.run(experiment);
  if (only && results.tests.some((test) => mayOweToNarrowing(lab, test, head))) return runBaseline(lab);
  return { isWhole: !only, ...(await withRightDependencies(lab, experiment, results, head)) };
}

export function onlyLintFailed(failedSteps: Run['failedSteps']): boolean {
  return failedSteps.length > 0 && failedSteps.every(({ kind }) => kind === 'check');
}

/**
 * Run apart from the rest, a test can fail for want of its neighbours, and Maven runs a class that its settings leave
 * out. So a result is trusted as far as the change's whole run bears it out.
 */
function mayOweToNarrowing({ change }: Lab, test: TestResult, head: Results): boolean {
  if (test.status === 'failed') return gistOfFailure(test) !== gistOfFailure(head.find(test));
  return test.status === 'passed' && change.head.has(test.file) && head.isSilentOn(test.file);
}

/** Without the numbers, among which are lines, times and addresses. */
function gistOfFailure(test: TestResult | undefined): string | undefined {
  return test?.status === 'failed' ? (test.failure?.message ?? '').replace(/0x[\da-f]+|\d+/g, '') : undefined;
}

/** With the change's dependencies, a test that an upgrade broke would seem to have been failing all along. */
async function withRightDependencies(
  lab: Lab,
  experiment: Experiment,
  shared: Results,
  head: Results,
): Promise<Pick<Baseline, 'results' | 'doubt'>> {
  const lockfileChanged = lab.change.files.some(({ role, status }) => role === 'lockfile' && status !== 'added');
  const hasFailed = shared.runs.some(({ exitCode, failedSteps }) => exitCode !== 0 && !onlyLintFailed(failedSteps));
  if (!lockfileChanged || !hasFailed) return { results: shared, doubt: shared.doubt(head) };
  const own = await lab.run({ ...experiment, purpose: 'the base, with its own dependencies', dependencies: 'own' });
  const doubt = own.doubt(shared);
  return doubt ? { results: shared, doubt } : { results: own, doubt: own.doubt(head) };
}
