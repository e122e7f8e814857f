import type { Report } from '../../run/report.ts';
import type { Failure } from '../../types.ts';
import type { PackageRun } from './events.ts';
import type { GoPackage } from './packages.ts';

const STATUS = { pass: 'passed', fail: 'failed', skip: 'skipped' } as const;
const PANIC = /^(?:panic|fatal error): /m;
// Go turns `os.Exit(0)` during a test into a panic.
const EXIT = 'unexpected call to os.Exit(0)';

const topOf = (name: string): string => name.replace(/\/.*/s, '');

export function isOver({ tests }: PackageRun, name: string): boolean {
  return (tests.get(name)?.state ?? '') in STATUS;
}

function isComplete(result: PackageRun): boolean {
  // A benchmark gets no verdict.
  const isSettled = (name: string): boolean => name.startsWith('Benchmark') || isOver(result, name);
  return result.hasSummary && result.verdict !== undefined && [...result.tests.keys()].map(topOf).every(isSettled);
}

/** Whether a panic ended the run in a test. If Go could not say in which, those that were running are failed. */
export function blamePanic(result: PackageRun): boolean {
  const tests = [...result.tests];
  const outputs = [result, ...result.tests.values()].map(({ output }) => output);
  if (isComplete(result) || outputs.some((text) => text.includes(EXIT)) || !outputs.some((text) => PANIC.test(text)))
    return false;
  if (tests.some(([, { state, output }]) => state === 'fail' && PANIC.test(output))) return true;
  const running = tests.filter(([, { state }]) => state === 'run').flatMap(([name]) => [name, topOf(name)]);
  for (const [name, test] of tests) {
    if (running.includes(name)) Object.assign(test, { state: 'fail', output: test.output || result.output });
  }
  return running.length > 0;
}

export function reportTests(report: Report, one: GoPackage, result: PackageRun, hasPanicked: boolean): void {
  const placeOf = (name = ''): { file: string; line?: number } =>
    one.tests.get(topOf(name)) ?? { file: one.files[0] ?? '' };
  const tests = [...result.tests];
  const failed = tests.filter(([, { state }]) => state === 'fail');
  // A test that failed only through a subtest has printed nothing itself.
  const said = new Map(
    failed.filter(([, { output }]) => output.trim()).map(([name, { output }]) => [topOf(name), output]),
  );
  for (const [name, { state, output }] of tests) {
    if (state === 'run' || state === 'pause' || !isOver(result, topOf(name))) continue;
    const failure = failureOf(output.trim() || (said.get(topOf(name)) ?? ''));
    report.test({ ...placeOf(name), titles: name.split('/'), status: STATUS[state], failure });
  }

  if (!isComplete(result) && !hasPanicked) {
    const [last] = tests.find(([, { state, output }]) => state === 'run' || output.includes(EXIT)) ?? [];
    report.problem('ended_early', 'The test binary exited before its tests had finished.', placeOf(last).file);
  } else if (result.verdict === 'fail' && failed.length === 0) {
    report.strayFailure({ ...placeOf(), titles: [] }, failureOf(result.output));
  }
}

function failureOf(output: string): Failure {
  const message = output.replace(/\n+goroutine \d+ .*/s, '');
  if (message.includes('panic: test timed out')) return { kind: 'timeout', message };
  return { kind: PANIC.test(message) ? 'error' : 'assertion', message };
}
