import { roleOf, type Suite, type TestResult } from '@pan/runners';
import { testId } from '../test-id.ts';
import type { Experiment, Lab } from './lab.ts';
import { Results } from './results.ts';
import { testSideEdits } from './test-side.ts';

export interface HeadRun {
  /** Flaky tests count as passed. */
  results: Results;
  /** Failed, then passed on the same code. */
  flaky: TestResult[];
  /** Some test fails only in the company of the whole suite. */
  isOrderDependent: boolean;
  /** Suites of the base that the change stopped from running. `results` has them all the same. */
  silenced: Suite[];
}

export async function runHead(lab: Lab): Promise<HeadRun> {
  const [baseSuites, suites] = await Promise.all([lab.suites('base'), lab.suites('head')]);
  const own = await runWithRetry(lab, { purpose: 'the suite', tree: lab.change.head, suites });

  const suspects = baseSuites.filter((suite) => seemsSilenced(lab, suite, own.results));
  if (suspects.length === 0) return { ...own, silenced: [] };
  const settings = lab.change.files.filter(({ role }) => role === 'manifest' || role === 'test-config');
  const tree = await lab.mix('head', await testSideEdits(lab.change, 'base', settings));
  const old = await runWithRetry(lab, { purpose: "the base's test command", tree, suites: suspects });
  const revived = old.results.runs.filter((run) => run.tests.length > 0);
  const kept = own.results.runs.filter(
    (run) => run.tests.length > 0 || !revived.some(({ suite }) => suite.dir === run.suite.dir),
  );
  return {
    results: new Results([...kept, ...revived], (kept.length > 0 ? own : old).results.furnishing),
    flaky: [...own.flaky, ...old.flaky],
    isOrderDependent: own.isOrderDependent || old.isOrderDependent,
    silenced: revived.map(({ suite }) => suite),
  };
}

/** The change redefined the suite, its folder still has tests, and none of them reported. */
function seemsSilenced({ change }: Lab, suite: Suite, results: Results): boolean {
  const inside = (path: string): boolean => suite.dir === '' || path.startsWith(`${suite.dir}/`);
  const isSame = results.runs.some((run) => run.suite.dir === suite.dir && run.suite.command === suite.command);
  const isRedefined = !isSame || change.files.some(({ path }) => path === suite.definedIn);
  const reported = [...results.tests, ...results.loadFailures].some(({ file }) => inside(file));
  const hasTests = change.head.paths.some((path) => inside(path) && roleOf(path) === 'test');
  return isRedefined && hasTests && !reported && !results.runs.some(({ outcome }) => outcome === 'timed_out');
}

async function runWithRetry(lab: Lab, experiment: Experiment): Promise<Omit<HeadRun, 'silenced'>> {
  const first = await lab.run(experiment);
  const failed = first.with('failed');
  if (failed.length === 0 || first.broken.length > 0) return { results: first, flaky: [], isOrderDependent: false };
  const passedIn = (results: Results): TestResult[] => failed.filter((test) => results.passed(test));

  const files = [...new Set(failed.map(({ file }) => file))];
  let retry = await lab.run({
    ...experiment,
    purpose: 'the failures again, to tell flakes',
    only: files.map((file) => ({ file })),
  });
  // A test that passes alone but always fails after its neighbours is broken, not flaky.
  const passedAlone = passedIn(retry);
  if (passedAlone.length > 0 && retry.tests.length < first.tests.length) {
    retry = await lab.run({ ...experiment, purpose: 'the suite again, to confirm flakes' });
  }
  const flaky = passedIn(retry);
  const flakyIds = new Set(flaky.map(testId));
  const runs = first.runs.map((run) => {
    const tests = run.tests.map(
      (test): TestResult => (flakyIds.has(testId(test)) ? { ...test, status: 'passed' } : test),
    );
    const onlyFlakesFailed =
      run.tests.some((test) => flakyIds.has(testId(test))) && tests.every(({ status }) => status !== 'failed');
    return { ...run, tests, exitCode: onlyFlakesFailed ? 0 : run.exitCode };
  });
  return { results: new Results(runs, first.furnishing), flaky, isOrderDependent: passedAlone.length > flaky.length };
}
