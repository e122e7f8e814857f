import { join } from 'node:path';
import { pathWithin } from '@pan/store';
import { findFiles } from '../../disk.ts';
import { roleOf } from '../../roles.ts';
import type { Job } from '../runner.ts';
import { JVM_SOURCE } from './sources.ts';

const MAX_ERROR_LINES = 1000;
const MAX_LINE = 2000;

/** Gathers a compiler's errors from a build's output, and charges them to the test files that could not run. */
export class CompileErrors {
  readonly #lines = new Set<string>();

  read(line: string): void {
    const isError = /^(?:\[ERROR\] |e: ).*\.(?:java|kt):\[? ?\(?\d|\.java:\d+: error: /.test(line);
    if (isError && this.#lines.size < MAX_ERROR_LINES)
      this.#lines.add(
        line
          .slice(0, MAX_LINE)
          .replace(/^\[ERROR\] |^e: /, '')
          .trim(),
      );
  }

  report({ root, cwd, only, report }: Job): void {
    if (this.#lines.size === 0) return;
    report.heard++;
    const moduleOf = (path: string): string => path.replace(/(?:^|\/)src\/.*/, '');
    const ran = new Set(report.tests.map(({ file }) => moduleOf(file)));
    const all = findFiles(cwd, JVM_SOURCE).flatMap((path) => pathWithin(root, path) ?? []);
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
