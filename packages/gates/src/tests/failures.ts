import type { Failure, LoadFailure, TestRef, TestResult } from '@pan/runners';
import type { Change } from '../change.ts';
import { locate } from '../excerpt.ts';
import type { GateContext } from '../gate.ts';
import { onlyLintFailed, runBaseline } from '../lab/baseline.ts';
import type { Results, SuiteRun } from '../lab/results.ts';
import type { Outcome, Reason } from '../report.ts';
import { acceptFlag, lastLines } from '../wording.ts';

/** Something wrong with the change's run, and how to recognise it in a run of the base. */
interface Fault {
  reason: Reason;
  subject: TestRef | string;
  /** The file to run at the base: `ALL` for the whole suite, undefined if no past can excuse it. */
  atBase: string | undefined;
  predates(base: Results): boolean;
  failureAtBase?(base: Results): string | undefined;
  /** Only a linter or type checker objects. That refuses only if the base is shown to satisfy it. */
  isLint?: boolean;
}

const ALL = '';

/** Refuses each failure, unless the base shows that it was there before. */
export async function judgeFailures(
  { change, lab, permits }: GateContext,
  results: Results,
): Promise<Required<Omit<Outcome, 'fact'>>> {
  const faults = [
    ...results.broken.map((run) => brokenRun(change, run)),
    ...results.loadFailures.map((failure) => unloadedFile(change, failure)),
    ...(await Promise.all(results.with('failed').map((test) => failedTest(change, test)))),
    ...results.runs.filter((run) => results.ranTests && failedOutsideTests(run)).map(failedCommand),
  ];
  // If nothing passes, the fault is more likely the set-up's than the base's.
  const files = new Set(results.with('passed').length > 0 ? faults.flatMap(({ atBase }) => atBase ?? []) : []);
  const needsWhole = files.has(ALL) || (await lab.head()).isOrderDependent;
  const baseline = files.size > 0 ? await runBaseline(lab, needsWhole ? undefined : files) : undefined;

  const found = { reasons: [] as Reason[], warnings: [] as Reason[], accepted: [] as Reason[] };
  for (const { reason, subject, atBase, predates, isLint, failureAtBase } of faults) {
    if (!baseline || atBase === undefined || !predates(baseline.results)) {
      found.reasons.push(reason);
    } else if (baseline.doubt && !isLint) {
      found[permits.accepts(subject) ? 'accepted' : 'reasons'].push({
        ...reason,
        message: `${reason.message} PAN cannot show that this was so before the change. ${baseline.doubt}`,
        fix: `Mend it. If it is an old failure, a person adds ${acceptFlag(reason.test ?? reason.file ?? '.')}`,
      });
    } else {
      found.warnings.push(oldFailure(reason, failureAtBase?.(baseline.results)));
    }
  }
  return found;
}

/** A test that was red cannot show a further regression by turning red, so a reader gets both failures. */
function oldFailure(reason: Reason, before: string | undefined): Reason {
  if (before === undefined || before === reason.detail) {
    return {
      ...reason,
      message: `${reason.message} This was already so at the base.`,
      fix: 'Mend it in a change of its own.',
    };
  }
  return {
    ...reason,
    message: `${reason.message} It failed at the base too, but in other words.`,
    detail: `${reason.detail}\nAt the base: ${before}`,
    fix: 'Check that the change has not broken more of what this test covers.',
  };
}

export function describeFailure({ message, expected, actual }: Failure): string {
  if (expected === undefined || actual === undefined) return message;
  return `${message.split('\n')[0]}\nexpected: ${expected}\nactual:   ${actual}`;
}

async function failedTest(change: Change, test: TestResult): Promise<Fault> {
  const file = pathAtBase(change, test.file);
  return {
    reason: {
      code: 'tests_failed',
      message: `"${test.titles.join(' > ')}" fails.`,
      fix: 'Mend the code so that the test passes.',
      detail: test.failure && describeFailure(test.failure),
      ...(await locate(change.head, test)),
    },
    subject: test,
    atBase: file,
    predates: (base) => file !== undefined && base.find({ ...test, file })?.status === 'failed',
    failureAtBase(base) {
      const failure = base.find({ ...test, file: file ?? test.file })?.failure;
      return failure && describeFailure(failure);
    },
  };
}

function unloadedFile(change: Change, { file, kind, message, at }: LoadFailure): Fault {
  const old = pathAtBase(change, file);
  return {
    reason: {
      code: 'tests_failed',
      message: `${file} does not ${kind === 'compile' ? 'compile' : 'load'}, so none of its tests ran.`,
      fix: 'Mend the error. If it names a missing package, install the dependencies.',
      detail: message,
      ...(at[0] ?? { file }),
    },
    subject: file,
    atBase: old,
    predates: (base) => old !== undefined && base.loadFailureIn(old) !== undefined,
  };
}

const FIXES: Record<string, string> = {
  timed_out: 'Find the test that hangs. If the suite is only slow, raise `workflow.test_timeout`.',
  ended_early: 'Remove whatever ends the process before the tests have reported.',
};

function brokenRun(change: Change, { suite, outcome, problem, output }: SuiteRun): Fault {
  const old = outcome === 'ended_early' && problem?.file ? pathAtBase(change, problem.file) : undefined;
  return {
    reason: {
      code: 'tests_not_run',
      message: `\`${suite.command}\` did not run to its end. ${problem?.message ?? ''}`.trim(),
      fix: FIXES[outcome] ?? 'Check that the dependencies are installed and that the command works in your shell.',
      file: problem?.file ?? suite.definedIn,
      detail: lastLines(output),
    },
    subject: problem?.file ?? suite.dir,
    // One file that has always ended early must not hide another, so the base has to end at the same one.
    atBase: change.files.some(({ path }) => path === problem?.file) ? undefined : old,
    predates: (base) => base.broken.some((run) => run.outcome === outcome && run.problem?.file === old),
  };
}

/** A lint step, a coverage threshold or an unhandled error can fail a run in which every test passes. */
function failedOutsideTests({ outcome, exitCode, tests, loadFailures }: SuiteRun): boolean {
  const isExplained = loadFailures.length > 0 || tests.some(({ status }) => status === 'failed');
  return (outcome === 'finished' || outcome === 'no_results') && exitCode !== 0 && !isExplained;
}

function failedCommand({ suite, exitCode, output, failedSteps }: SuiteRun): Fault {
  const failsIn = (base: Results): boolean =>
    failedSteps.every(({ dir, command }) =>
      base.runs.some((run) => run.failedSteps.some((step) => step.dir === dir && step.command === command)),
    );
  return {
    reason: {
      code: 'tests_failed',
      message: `\`${failedSteps[0]?.command ?? suite.command}\` exits with ${exitCode}, though no test failed.`,
      fix: 'Mend what its output reports.',
      file: suite.definedIn,
      detail: lastLines(output),
    },
    subject: suite.definedIn ?? '.',
    atBase: ALL,
    predates: (base) => failsIn(base) && base.runs.some((run) => run.suite.dir === suite.dir && run.exitCode !== 0),
    isLint: onlyLintFailed(failedSteps),
  };
}

function pathAtBase({ base, files }: Change, path: string): string | undefined {
  const oldPath = files.find((file) => file.path === path)?.oldPath ?? path;
  return base.has(oldPath) ? oldPath : undefined;
}
