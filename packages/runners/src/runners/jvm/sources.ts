import { join } from 'node:path';
import { textOf } from '../../disk.ts';
import { dirOf, isAside, isWithin } from '../../paths.ts';
import { roleOf } from '../../roles.ts';
import type { ProjectFiles } from '../../types.ts';
import type { Job } from '../runner.ts';

export const JVM_SOURCE = /\.(?:java|kt|groovy|scala)$/;

/** The folders that hold one of these build files and some tests. */
export function buildRoots(files: ProjectFiles, name: RegExp): { dir: string; definedIn: string }[] {
  const tests = files.paths.filter((path) => JVM_SOURCE.test(path) && roleOf(path) === 'test');
  return files.paths
    .filter((path) => name.test(path) && !isAside(dirOf(path)) && tests.some((test) => isWithin(dirOf(path), test)))
    .map((path) => ({ dir: dirOf(path), definedIn: path }));
}

/** The qualified names of the classes that the wanted files declare at their top level. */
export function wantedClasses({ root, only }: Job): string[] | undefined {
  return only?.flatMap(({ file }) => {
    const text = textOf(join(root, file)) ?? '';
    const prefix = /^\s*package\s+([\p{L}\w.]+)/mu.exec(text)?.[1]?.concat('.') ?? '';
    const declared = [...text.matchAll(/^(?:(?:\w+|@\w+) )*class ([\p{L}\w]+)/gmu)].map(([, name]) => name);
    return [...new Set([file.replace(/^.*\/|\.\w+$/g, ''), ...declared])].map((name) => prefix + name);
  });
}
