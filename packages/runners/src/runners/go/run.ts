import { join } from 'node:path';
import type { Job } from '../runner.ts';
import { type GoCommand, parseCommand } from './command.ts';
import { GoEvents } from './events.ts';
import { type GoPackage, listPackages } from './packages.ts';
import { blamePanic, isOver, reportTests } from './results.ts';

export async function run(job: Job): Promise<number | null> {
  const command = parseCommand(job.argv);
  const listed = await listPackages(job, command.selection);
  if (!listed) return 1;
  job.report.heard++;
  const packages = listed.filter(({ files }) => files.some((file) => isWanted(job, file)));
  const wanted = packages.flatMap(({ tests }) => [...tests].filter(([name, { file }]) => isWanted(job, file, name)));
  return packages.length === 0 ? 0 : test(job, command, packages, job.only && wanted.map(([name]) => name));
}

/** Runs packages, and again whatever a panic or another package's failure kept from running. */
async function test(job: Job, command: GoCommand, packages: GoPackage[], names?: string[]): Promise<number | null> {
  const events = new GoEvents();
  const importPaths = packages.map(({ importPath }) => importPath);
  const exitCode = await job.exec(command.argvFor(importPaths, names), (line) => events.read(line));
  for (const one of packages) {
    const result = events.runs.get(one.importPath);
    if (result && (result.tests.size > 0 || result.verdict !== 'fail')) {
      const hasPanicked = blamePanic(result);
      reportTests(job.report, one, result, hasPanicked);
      const left = (names ?? [...one.tests.keys()]).filter((name) => one.tests.has(name) && !isOver(result, name));
      if (hasPanicked && left.length > 0 && !command.isFiltered) await test(job, command, [one], left);
    } else if (exitCode === null) {
      job.report.problem('ended_early', `Go was stopped before it had tested ${one.importPath}.`);
    } else if (!result && packages.length > 1) {
      await test(job, command, [one], names);
    } else {
      const isBuilt = result && !/\[(?:build|setup) failed\]/.test(result.output);
      const message = isBuilt ? result.output : events.buildErrors(one.importPath);
      for (const file of one.files.filter((path) => isWanted(job, path))) {
        job.report.loadFailure(file, isBuilt ? 'import' : 'compile', message, message, job.cwd);
      }
    }
  }
  return exitCode;
}

function isWanted({ root, only }: Job, file: string, name?: string): boolean {
  const inFile = only?.filter((one) => join(root, one.file) === file);
  return inFile?.some((one) => !name || !('titles' in one) || one.titles[0] === name) ?? true;
}
