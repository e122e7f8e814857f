import { join } from 'node:path';
import { parseArguments } from '../../scripts/arguments.ts';
import type { Failure } from '../../types.ts';
import type { Job } from '../runner.ts';
import { GoEvents, type PackageRun } from './events.ts';
import { type GoPackage, listPackages } from './packages.ts';

const TAKES_VALUE =
  'run skip tags timeout count p parallel cpu bench benchtime covermode coverpkg coverprofile mod modfile ldflags gcflags asmflags vet shuffle exec o outputdir overlay'
    .split(' ')
    .flatMap((name) => [`-${name}`, `--${name}`]);
const REPLACED = /^--?(?:json|failfast|update\S*)(?:=.*)?$/;
const STATUS = { pass: 'passed', fail: 'failed', skip: 'skipped' } as const;

export async function run(job: Job): Promise<number | null> {
  const { argv, only, root, report } = job;
  const end = argv.includes('-args') ? argv.indexOf('-args') : argv.length;
  const { operands, flags, values } = parseArguments(argv.slice(2, end), TAKES_VALUE);
  const selecting = ['tags', 'mod', 'modfile'].flatMap((name) =>
    values([`-${name}`, `--${name}`]).map((value) => `-${name}=${value}`),
  );
  const listed = await listPackages(job, [...selecting, ...flags.filter((flag) => flag === '-race'), ...operands]);
  if (!listed) return 1;
  report.heard++;

  const isWanted = (file: string, name?: string): boolean =>
    only?.some((one) => join(root, one.file) === file && (!name || !('titles' in one) || one.titles[0] === name)) ??
    true;
  const [filter] = values(['-run', '--run']);

  /** Runs packages, and again whatever a panic or another package's failure kept from running. */
  const test = async (packages: GoPackage[], names: string[] | undefined): Promise<number | null> => {
    const events = new GoEvents();
    const narrowing = names && filter === undefined ? [`-run=^(${names.join('|')})$`] : [];
    // `-e` lists every compile error, and vet would keep tests that compile from running.
    const command = [
      ...argv.slice(0, 2),
      '-json',
      '-gcflags=-e',
      ...flags.filter((flag) => !REPLACED.test(flag)),
      '-count=1',
      '-vet=off',
      ...narrowing,
    ];
    const targets = packages.flatMap(({ importPath }) =>
      importPath === 'command-line-arguments' ? operands : [importPath],
    );
    const exitCode = await job.exec([...command, ...targets, ...argv.slice(end)], (line) => events.read(line));
    for (const one of packages) {
      const result = events.runs.get(one.importPath);
      if (exitCode === null) {
        if (result) reportTests(job, one, result, [...result.tests].find(([, { state }]) => state === 'run')?.[0]);
      } else if (!result && packages.length > 1) {
        await test([one], names);
      } else if (!result || (result.verdict === 'fail' && result.tests.size === 0)) {
        const isBuilt = result && !/\[(?:build|setup) failed\]/.test(result.output);
        const message = isBuilt ? result.output : events.buildErrors(one.importPath);
        for (const file of one.files.filter((path) => isWanted(path)))
          report.loadFailure(file, isBuilt ? 'import' : 'compile', message, message, job.cwd);
      } else if (reportPackage(job, one, result)) {
        const isDone = (name: string): boolean => (result.tests.get(name)?.state ?? '') in STATUS;
        const left = (names ?? [...one.tests.keys()]).filter((name) => one.tests.has(name) && !isDone(name));
        if (left.length > 0 && filter === undefined) await test([one], left);
      }
    }
    return exitCode;
  };

  const packages = listed.filter(({ files }) => files.some((file) => isWanted(file)));
  const names =
    only &&
    packages.flatMap(({ tests }) =>
      [...tests].filter(([name, { file }]) => isWanted(file, name)).map(([name]) => name),
    );
  return packages.length === 0 ? 0 : test(packages, names);
}

/** Returns whether a panic cut the run short. Then the tests that it is charged to have been marked as failed. */
function reportPackage(job: Job, one: GoPackage, result: PackageRun): boolean {
  const tests = [...result.tests];
  const exited = tests.find(([, { output }]) => output.includes('unexpected call to os.Exit(0)'))?.[0];
  const hasPanicked = (output: string): boolean => /^(?:panic|fatal error): /m.test(output);
  const isPanic =
    !exited && !result.isComplete && [result, ...result.tests.values()].some(({ output }) => hasPanicked(output));
  const active = tests.filter(([, { state }]) => state === 'run');
  if (isPanic && !tests.some(([, { state, output }]) => state === 'fail' && hasPanicked(output))) {
    const culprits = new Set(active.map(([name]) => name.split('/')[0]));
    for (const [name, test] of tests)
      if (culprits.has(name) || test.state === 'run')
        Object.assign(test, { state: 'fail', output: test.output || result.output });
  }
  const hasFailure = tests.some(([, { state }]) => state === 'fail');
  const isCut = !result.isComplete && !(isPanic && hasFailure);
  reportTests(job, one, result, isCut ? (exited ?? active[0]?.[0] ?? '') : undefined);
  if (!isCut && result.verdict === 'fail' && !hasFailure) {
    job.report.strayFailure({ file: one.files[0] ?? '', titles: [] }, failureOf(result.output));
  }
  return isPanic && hasFailure;
}

function reportTests(
  { report }: Job,
  { tests, files: [first = ''] }: GoPackage,
  result: PackageRun,
  stoppedIn: string | undefined,
): void {
  const placeOf = (name: string): { file: string; line?: number } =>
    tests.get(name.split('/')[0] ?? '') ?? { file: first };
  const isOver = (name: string): boolean => (result.tests.get(name.split('/')[0] ?? '')?.state ?? '') in STATUS;
  for (const [name, { state, output }] of result.tests) {
    if (state === 'run' || state === 'pause' || !isOver(name)) continue;
    const inner =
      state === 'fail' && output.trim() === ''
        ? [...result.tests].find(
            ([other, test]) =>
              test.state === 'fail' && test.output.trim() && other.split('/')[0] === name.split('/')[0],
          )
        : undefined;
    report.test({
      ...placeOf(name),
      titles: name.split('/'),
      status: STATUS[state],
      failure: failureOf(inner?.[1].output ?? output),
    });
  }
  if (stoppedIn !== undefined)
    report.problem('ended_early', 'The test binary exited before its tests had finished.', placeOf(stoppedIn).file);
}

function failureOf(output: string): Failure {
  const message = output.replace(/\n+goroutine \d+ .*/s, '');
  if (message.includes('panic: test timed out')) return { kind: 'timeout', message };
  return { kind: /^(?:panic|fatal error): /m.test(message) ? 'error' : 'assertion', message };
}
