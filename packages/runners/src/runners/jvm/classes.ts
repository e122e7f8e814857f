import { dirname, sep } from 'node:path';
import { findFiles, textOf } from '../../disk.ts';
import type { JunitCase } from '../../formats/junit-xml.ts';
import type { Report } from '../../run/report.ts';
import { JVM_SOURCE } from './sources.ts';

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
    if (!isOfClass || !failure)
      this.#report.test({ file, titles: isOfClass ? classes : [...classes, methodTitle(name)], status, failure });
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

/** `adds(int)[1]`, `adds{int}[1] 7` and JUnit 4's `adds[1: 7]` are all `adds[1]`. */
function methodTitle(name: string): string {
  const [, method = name, rest = ''] = /^([^({[]+)(?:\([^)]*\)|\{[^}]*\})?(.*)$/s.exec(name) ?? [];
  const numbered = /^(?:\[\d+\])+/.exec(rest)?.[0] ?? rest.replace(/^\[(\d+): .*/s, '[$1]');
  return numbered.startsWith('[') ? method + numbered : method;
}
