import type { Change } from '../change.ts';
import { testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';
import type { Reason } from '../report.ts';
import { lastLines } from '../wording.ts';

/** Empty if a test ran, or if a crash or a load failure already explains why none did. */
export function whyNothingRan(results: Results): Reason[] {
  const code = 'tests_not_run';
  const [leak] = results.furnishing.leaks;
  if (leak)
    return [
      {
        code,
        message: `The tests could not be run apart from your working tree. ${leak}`,
        fix: 'Remove that link to the working tree, and run this again.',
      },
    ];
  if (results.ranTests || results.broken.length > 0 || results.loadFailures.length > 0) return [];
  const [run] = results.runs;
  if (!run) {
    const fix =
      'Add a test script, or set `workflow.test_command` in .planning/config.json. A project with no tests sets `workflow.no_tests` there.';
    return [{ code, message: 'No test runner was found.', fix }];
  }
  const place = { file: run.suite.definedIn, detail: lastLines(run.output) };
  if (run.outcome === 'finished') {
    return [
      {
        code,
        message: `\`${run.suite.command}\` ran no test.`,
        fix: 'Add a test, and check that the runner finds it and does not skip it.',
        ...place,
      },
    ];
  }
  const message = `\`${run.suite.command}\` exited with ${run.exitCode} and reported no single test. An exit code alone proves nothing.`;
  const fix =
    run.exitCode === 0
      ? 'Use a runner that PAN knows, or have the command print TAP or write JUnit XML.'
      : 'Check that the dependencies are installed and that the command works in your shell.';
  return [{ code, message, fix, ...place }];
}

/** New or moved test files that the test command never picks up. */
export async function undiscoveredTests({ files, head }: Change, results: Results): Promise<Reason[]> {
  if (!results.ranTests || results.broken.length > 0) return [];
  const silent = files
    .filter(({ role, status }) => role === 'test' && (status === 'added' || status === 'renamed'))
    .filter(({ path }) => results.isSilentOn(path));
  const outlines = await Promise.all(silent.map(({ path }) => testsIn(head, path)));
  return silent
    .filter((_, index) => outlines[index]?.length)
    .map(({ path }) => ({
      code: 'tests_not_run',
      message: 'This file has tests, but the test command does not run it.',
      fix: 'Name or place it so that the runner finds it.',
      file: path,
    }));
}
