import { watchJunitFiles } from '../../formats/junit-files.ts';
import { joinPath } from '../../paths.ts';
import { JavaTests } from '../jvm/classes.ts';
import { CompileErrors } from '../jvm/compile-errors.ts';
import { buildRoots, JVM_SOURCE, wantedClasses } from '../jvm/sources.ts';
import type { Job, Runner } from '../runner.ts';

const RUNS_TESTS = /^(?:test|package|integration-test|verify|install|deploy|surefire:test)$/;
const UNWANTED = /^(?:-q|--quiet|-ff|--fail-fast|-fn|--fail-never)$/;

const FLAGS = [
  '--batch-mode',
  '--fail-at-end',
  // Modules that depend on one with a failing test still run theirs.
  '-Dmaven.test.failure.ignore=true',
  '-Dsurefire.skipAfterFailureCount=0',
  '-Dmaven.build.cache.enabled=false',
  // These run ahead of the tests and would stop them.
  ...['checkstyle', 'spotless.check', 'rat', 'license', 'formatter'].map((plugin) => `-D${plugin}.skip=true`),
];

export const maven: Runner = {
  name: 'maven',
  files: JVM_SOURCE,
  descends: true,
  starts: ([program = '', ...args]) =>
    /^mvnw?$/.test(program) &&
    args.some((arg) => RUNS_TESTS.test(arg)) &&
    !args.some((arg) => /^-D(?:skipTests|maven\.test\.skip)(?:=true)?$/.test(arg)),
  discover: async (files) =>
    buildRoots(files, /(?:^|\/)pom\.xml$/).map((build) => ({
      ...build,
      command: `${files.has(joinPath(build.dir, 'mvnw')) ? './mvnw' : 'mvn'} test`,
    })),
  driver: { program: 'mvn', run },
};

async function run(job: Job): Promise<number | null> {
  const { root, cwd, report } = job;
  // Installing would put the scratch code into the user's local repository.
  const argv = job.argv
    .filter((arg) => !UNWANTED.test(arg))
    .map((arg) => arg.replace(/^(?:install|deploy)$/, 'verify'));
  const classes = wantedClasses(job)?.flatMap((name) => [name, `${name}$*`]);
  const narrowing = classes
    ? [`-Dtest=${classes}`, '-DfailIfNoTests=false', '-Dsurefire.failIfNoSpecifiedTests=false']
    : [];

  const reportJunit = watchJunitFiles(root, report);
  const errors = new CompileErrors();
  const earlier = report.tests.length;
  let running = '';
  let died: string | undefined;
  let isBuilding = false;
  let saysFailed = false;
  let reason: string | undefined;
  const exitCode = await job.exec([...argv, ...FLAGS, ...narrowing], (line) => {
    errors.read(line);
    running = /^(?:\[INFO\] )?Running ([\p{L}\w.$]+)$/u.exec(line)?.[1] ?? running;
    if (line.includes('The forked VM terminated without properly saying goodbye')) died ??= running;
    isBuilding =
      (isBuilding || line.includes('] Scanning for projects')) && !/\] BUILD (?:SUCCESS|FAILURE)$/.test(line);
    saysFailed ||= line === '[ERROR] There are test failures.';
    reason ??= /^\[ERROR\] (.{20,})/.exec(line)?.[1];
    return line;
  });
  await reportJunit(cwd, 'pom.xml');
  errors.report(job);
  // Tests that run in Maven's own JVM take it with them when they exit.
  if (running && isBuilding) died ??= running;
  if (died !== undefined) {
    report.problem(
      'ended_early',
      'The JVM exited before its tests had finished.',
      new JavaTests(root, report).fileOf(died, cwd),
    );
  } else if (exitCode !== 0 && reason && report.loadFailures.length === 0) {
    report.problem('crashed', `Maven failed: ${reason}`);
  }
  if (saysFailed) report.expectFailure(earlier, 'Maven');
  if (exitCode === 0) report.heard++;
  return exitCode === 0 && report.tests.slice(earlier).some(({ status }) => status === 'failed') ? 1 : exitCode;
}
