import { dirOf, isAside, isWithin, joinPath } from '../paths.ts';
import { roleOf } from '../roles.ts';
import { readPackages } from '../scripts/packages.ts';
import type { ProjectFiles } from '../types.ts';
import type { Candidate } from './runner.ts';

export const JAVASCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|coffee)$/;

export function javascriptTests(files: ProjectFiles): string[] {
  return files.paths.filter((path) => JAVASCRIPT.test(path) && roleOf(path) === 'test');
}

/** The packages that hold tests and depend on `runner` or configure it, but whose test script is missing. */
export async function packagesUsing(runner: string, command: string, files: ProjectFiles): Promise<Candidate[]> {
  const isConfig = new RegExp(`(?:^|/)(?:${runner}\\.(?:config|workspace)|\\.${runner}rc)\\.\\w+$`);
  const configured = files.paths.filter((path) => isConfig.test(path)).map(dirOf);
  const tests = javascriptTests(files);
  return (await readPackages(files))
    .filter(({ dir, needs }) => !isAside(dir) && (needs.includes(runner) || configured.includes(dir)))
    .filter(({ dir }) => tests.some((test) => isWithin(dir, test)))
    .map(({ dir }) => ({ dir, command, definedIn: joinPath(dir, 'package.json') }));
}
