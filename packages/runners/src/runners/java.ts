import { dirname, join, sep } from 'node:path';
import { findFiles, textOf } from '../disk.ts';
import type { JunitCase } from '../formats/junit-xml.ts';
import { dirOf, isAside, isWithin, projectPath } from '../paths.ts';
import { roleOf } from '../roles.ts';
import type { Report } from '../run/report.ts';
import type { ProjectFiles } from '../types.ts';
import type { Job } from './runner.ts';

export const JVM_SOURCE = /\.(?:java|kt|groovy|scala)$/;

const MAX_ERROR_LINES = 1000;

/** Finds the source file behind a class that a JVM runner names. */
export class JavaTests {
  readonly #root: string;
  readonly #report: Report;
  readonly #files = new Map<string, string | undefined>();
  #sources: string[] | undefined;

  constructor(root: string, report: Report) {
    this.#root = root;
    this.#report = report;
  }

  /** `near` is any path in the case's module. Returns false if the project has no such class. */
  report(
    { className, name, status, failure }: Pick<JunitCase, 'className' | 'name' | 'status' | 'failure'>,
    near: string,
  ): boolean {
    const file = this.fileOf(className, near);
    if (!file) return false;
    const classes = className.replace(/^.*\./, '').split('$');
    const isOfClass = ['', className, 'initializationError', 'executionError', 'classMethod'].includes(name);
    if (isOfClass && failure) this.#report.hookFailure({ file, titles: classes }, failure);
    // `adds(int, int)[1]` and `adds{int}[1] 1, 2` are both `adds[1]`.
    const method = name.replace(/^([^({[]+)(?:\([^)]*\)|\{[^}]*\})?((?:\[\d+\])*).*$/s, '$1$2');
    if (!isOfClass || !failure)
      this.#report.test({ file, titles: isOfClass ? classes : [...classes, method], status, failure });
    return true;
  }

  fileOf(className: string, near: string): string | undefined {
    const key = `${className.replace(/\$.*/, '')} ${dirname(near)}`;
    if (!this.#files.has(key)) this.#files.set(key, this.#search(className.replace(/\$.*/, '').split('.'), near));
    return this.#files.get(key);
  }

  #search(parts: string[], near: string): string | undefined {
    if (!parts.every((part) => /^[\p{L}\w]+$/u.test(part))) return undefined;
    this.#sources ??= findFiles(this.#root, JVM_SOURCE);
    const named = this.#sources.filter((path) => path.replace(JVM_SOURCE, '').endsWith(sep + parts.join(sep)));
    const declares = new RegExp(`\\bclass ${parts.at(-1)}\\b`);
    const found = named.length > 0 ? named : this.#sources.filter((path) => declares.test(textOf(path) ?? ''));
    const shared = (path: string): number => [...path].findIndex((character, at) => character !== near[at]);
    return found.toSorted((a, b) => shared(b) - shared(a))[0];
  }
}

/** The outermost folders that hold one of these build files and some tests. */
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
    const prefix = /^\s*package\s+([\w.]+)/m.exec(text)?.[1]?.concat('.') ?? '';
    const declared = [...text.matchAll(/^(?:(?:\w+|@\w+) )*class (\w+)/gm)].map(([, name]) => name);
    return [...new Set([file.replace(/^.*\/|\.\w+$/g, ''), ...declared])].map((name) => prefix + name);
  });
}

/** Gathers a compiler's errors from a build's output, and charges them to the test files that could not run. */
export class CompileErrors {
  readonly #lines = new Set<string>();

  read(line: string): void {
    const isError = /^(?:\[ERROR\] |e: ).*\.(?:java|kt):\[? ?\(?\d|\.java:\d+: error: /.test(line);
    if (isError && this.#lines.size < MAX_ERROR_LINES) this.#lines.add(line.replace(/^\[ERROR\] |^e: /, '').trim());
  }

  report({ root, cwd, only, report }: Job): void {
    if (this.#lines.size === 0) return;
    report.heard++;
    const moduleOf = (path: string): string => path.replace(/(?:^|\/)src\/.*/, '');
    const ran = new Set(report.tests.map(({ file }) => moduleOf(file)));
    const all = findFiles(cwd, JVM_SOURCE).flatMap((path) => projectPath(root, path) ?? []);
    const tests =
      only?.map(({ file }) => file).filter((file) => all.includes(file)) ??
      all.filter((path) => roleOf(path) === 'test');
    const errors = [...this.#lines];
    for (const file of new Set(tests.filter((path) => !ran.has(moduleOf(path))))) {
      const own = errors.filter((line) => line.includes(join(root, moduleOf(file), 'src')));
      report.loadFailure(file, 'compile', (own.length > 0 ? own : errors).join('\n'));
    }
  }
}
