import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Planning } from '@pan/planning';

export type Location = Pick<Planning, 'root' | 'dir'>;

export function locate(cwd: string, planningDir?: string): Location | undefined {
  return Planning.find(cwd, { planningDir });
}

export function* upToGitRoot(start: string): Generator<string> {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    yield folder;
    if (existsSync(join(folder, '.git')) || dirname(folder) === folder) return;
  }
}
