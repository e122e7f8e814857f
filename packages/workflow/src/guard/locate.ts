import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export interface Location {
  root: string;
  dir: string;
}

/** Finds a project as `Planning.find` does, without setting up its parsers. */
export function locate(cwd: string, planningDir = '.planning'): Location | undefined {
  for (const folder of upToGitRoot(cwd)) {
    const dir = resolve(folder, planningDir);
    if (existsSync(dir) && statSync(dir).isDirectory())
      return { root: /^(.+)[/\\]\.planning(?:[/\\]|$)/.exec(dir)?.[1] ?? folder, dir };
  }
  return undefined;
}

export function* upToGitRoot(start: string): Generator<string> {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    yield folder;
    if (existsSync(join(folder, '.git')) || dirname(folder) === folder) return;
  }
}
