import { join } from 'node:path';
import { hookPath } from '../../assets.ts';
import { textOf } from '../../disk.ts';
import { parseLines } from '../../formats/json.ts';
import { failureFrom } from '../../formats/junit-xml.ts';
import { joinPath } from '../../paths.ts';
import { JavaTests } from '../jvm/classes.ts';
import { CompileErrors } from '../jvm/compile-errors.ts';
import { buildRoots, JVM_SOURCE, wantedClasses } from '../jvm/sources.ts';
import type { Job, Runner } from '../runner.ts';

/** A line that `report.gradle` writes. Gradle's XML files have display names only, which lose the method. */
interface GradleEvent {
  dir: string;
  className: string | null;
  name: string;
  result: 'SUCCESS' | 'FAILURE' | 'SKIPPED';
  type: string | null;
  message: string | null;
  isAssertion: boolean;
}

const STATUS = { SUCCESS: 'passed', FAILURE: 'failed', SKIPPED: 'skipped' } as const;
const UNWANTED = /^(?:--(?:daemon|fail-fast|continuous|scan|configuration-cache)|-t)$/;
const EXECUTOR_DIED =
  /Test process encountered an unexpected problem|Test Executor \d+' finished with non-zero|Could not complete execution for Gradle Test Executor/;

export const gradle: Runner = {
  name: 'gradle',
  files: JVM_SOURCE,
  descends: true,
  starts: ([program = '', ...args]) =>
    /^gradlew?$/.test(program) &&
    !args.join(' ').includes('-x test') &&
    args.some((arg) => /(?:^|:)(?:test\w*|\w+Tests?|check|build)$/.test(arg)),
  discover: async (files) =>
    buildRoots(files, /(?:^|\/)(?:build|settings)\.gradle(?:\.kts)?$/)
      .filter(({ dir }) => !files.has(joinPath(dir, 'pom.xml')))
      .map((build) => ({
        ...build,
        command: `${files.has(joinPath(build.dir, 'gradlew')) ? './gradlew' : 'gradle'} test`,
      })),
  driver: { program: 'gradle', run },
};

async function run(job: Job): Promise<number | null> {
  const { root, report } = job;
  const events = join(job.temp, 'events');
  const flags = ['--init-script', hookPath('gradle/report.gradle'), '--continue', '--no-daemon', '--console=plain'];
  const settings = [
    `-Ppan.events=${events}`,
    `-Ppan.only=${wantedClasses(job) ?? ''}`,
    '-Dorg.gradle.configuration-cache=false',
  ];
  const errors = new CompileErrors();
  let hasDied = false;
  let saysFailed = false;
  let reason: string | undefined;
  let previous = '';
  const exitCode = await job.exec([...job.argv.filter((arg) => !UNWANTED.test(arg)), ...flags, ...settings], (line) => {
    errors.read(line);
    hasDied ||= EXECUTOR_DIED.test(line);
    saysFailed ||= line.startsWith('There were failing tests.');
    if (previous === '* What went wrong:') reason ??= line;
    previous = line;
    return line;
  });

  const java = new JavaTests(root, report);
  const earlier = report.tests.length;
  const { objects, isIntact } = parseLines<GradleEvent>(textOf(events) ?? '');
  const all = objects.filter(({ result }) => result in STATUS);
  const death = all.findIndex(({ name }) => name.startsWith('Gradle Test Executor'));
  const results = all.filter(({ name }) => !name.startsWith('Gradle Test Executor'));
  for (const { dir, className, name, result, type, message, isAssertion } of results) {
    const failure = type === null ? undefined : failureFrom(type, message ?? '', isAssertion);
    const isKnown = java.report(
      { className: className ?? '', name, status: STATUS[result], failure },
      join(dir, 'build'),
    );
    if (!isKnown) report.test({ file: dir, titles: [className ?? '', name], status: STATUS[result], failure });
  }
  errors.report(job);
  if (hasDied || death >= 0) {
    const last = death >= 0 ? all[death - 1] : results.at(-1);
    report.problem(
      'ended_early',
      'The JVM exited before its tests had finished.',
      last && java.fileOf(last.className ?? '', last.dir),
    );
  } else if (exitCode !== 0 && reason && report.loadFailures.length === 0) {
    report.problem('crashed', `Gradle failed: ${reason}`);
  }
  if (!isIntact) report.problem('ended_early', "Gradle's results are damaged, as on a full disk.");
  if (saysFailed) report.expectFailure(earlier, 'Gradle');
  if (exitCode === 0 || results.length > 0) report.heard++;
  return exitCode === 0 && results.some(({ result }) => result === 'FAILURE') ? 1 : exitCode;
}
