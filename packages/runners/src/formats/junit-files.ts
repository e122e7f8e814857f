import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { findFiles, isFile, textOf } from '../disk.ts';
import type { Report } from '../run/report.ts';
import { JavaTests } from '../runners/jvm/classes.ts';
import { type JunitCase, parseJunit } from './junit-xml.ts';

const MAX_MEGABYTES = 100;

/**
 * Notes the XML files that exist now. The function that comes back reports the JUnit files written since, so that a
 * report committed to the project, or left by an earlier run, counts for nothing.
 */
export function watchJunitFiles(root: string, report: Report): (cwd: string, defaultFile: string) => Promise<void> {
  const stamps = (): [string, number][] => findFiles(root, /\.xml$/).map((path) => [path, statSync(path).ctimeMs]);
  const before = new Map(stamps());

  return async (cwd, defaultFile) => {
    const java = new JavaTests(root, report);
    for (const [path] of stamps().filter(([file, stamp]) => before.get(file) !== stamp)) {
      // A build copies the tests' own resources, and sample reports among them, to such a folder.
      if (/[/\\](?:(?:test-)?classes|resources)[/\\]/.test(path.slice(root.length))) continue;
      const cases = await readCases(path, report);
      for (const one of cases) {
        if (java.report(one, path)) continue;
        const file = [one.file, one.className, ...one.suites]
          .flatMap((name) => (name ? [resolve(cwd, name), resolve(root, name)] : []))
          .find(isFile);
        const groups = [...new Set([...one.suites, one.className])].filter(
          (name) => name && name !== one.name && !file?.endsWith(name),
        );
        report.test({ ...one, file: file ?? defaultFile, titles: [...groups, one.name] });
      }
    }
  };
}

async function readCases(path: string, report: Report): Promise<JunitCase[]> {
  const isTooLarge = statSync(path).size > MAX_MEGABYTES * 1e6;
  const xml = isTooLarge ? '' : (textOf(path) ?? '');
  if (!isTooLarge && !/<testsuites?[\s>/]/.test(xml.slice(0, 2000)) && !/^TEST-/.test(basename(path))) return [];
  report.heard++;
  try {
    if (!isTooLarge) return await parseJunit(xml);
    report.problem('crashed', `${path} was not read: it is larger than ${MAX_MEGABYTES} MB.`);
  } catch (error) {
    report.problem('ended_early', `The report ${path} is cut short or damaged: ${(error as Error).message}`);
  }
  return [];
}
