import { join } from 'node:path';
import { textOf } from '../../disk.ts';
import type { Job } from '../runner.ts';

export interface GoPackage {
  importPath: string;
  /** Its test files, as absolute paths. */
  files: string[];
  /** Go reports a test by its name alone. */
  tests: Map<string, { file: string; line: number }>;
}

const FORMAT = '{{.ImportPath}}\t{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}';

/** The packages with tests among those that `args` selects, or undefined if Go cannot say. */
export async function listPackages(job: Job, args: string[]): Promise<GoPackage[] | undefined> {
  const packages: GoPackage[] = [];
  const exitCode = await job.exec([job.argv[0] ?? 'go', 'list', '-e', '-f', FORMAT, ...args], (line) => {
    const [importPath = '', dir, ...names] = line.split('\t');
    if (dir === undefined || importPath === '') return line;
    const files = names.map((name) => join(dir, name));
    if (files.length > 0) packages.push({ importPath, files, tests: new Map(files.flatMap(testsIn)) });
    return undefined;
  });
  return exitCode === 0 ? packages : undefined;
}

function testsIn(file: string): [string, { file: string; line: number }][] {
  return (textOf(file) ?? '').split('\n').flatMap((text, index) => {
    const name = /^func ((?:Test|Example|Fuzz)[\p{L}\w]*)\(/u.exec(text)?.[1];
    return name && name !== 'TestMain' ? [[name, { file, line: index + 1 }]] : [];
  });
}
