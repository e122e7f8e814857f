import { basename, dirname } from 'node:path/posix';
import { groupBy } from '@pan/usage';
import type { Codebase } from '../codebase.ts';

/** Gives the project's files that one file imports. Libraries and what cannot be found are left out. */
export type ImportReader = (file: string, text: string) => string[];

export interface Language {
  files: RegExp;
  reader(finder: Finder): ImportReader;
}

/** Finds a project's files from as much of their path as an import gives. */
export class Finder {
  readonly #byName: Map<string, string[]>;
  readonly #byFolder: Map<string, string[]>;

  constructor(readonly codebase: Codebase) {
    this.#byName = groupBy(codebase.files, (path) => basename(path));
    this.#byFolder = groupBy(codebase.files, dirname);
  }

  first(paths: readonly string[]): string | undefined {
    return paths.find((path) => this.codebase.has(path));
  }

  named(name: string): string[] {
    return this.#byName.get(name) ?? [];
  }

  inFolder(folder: string): string[] {
    return this.#byFolder.get(folder) ?? [];
  }

  /** Of the files whose path ends in one of these, the one nearest to `from`. */
  nearest(endings: readonly string[], from: string): string | undefined {
    const rootOf = (path: string, ending: string): string => path.slice(0, -ending.length);
    return endings
      .flatMap((ending) =>
        this.named(basename(ending))
          .filter((path) => `/${path}`.endsWith(`/${ending}`))
          .map((path) => ({ path, shared: sharedLength(rootOf(path, ending), from) })),
      )
      .sort((a, b) => b.shared - a.shared || a.path.length - b.path.length)[0]?.path;
  }
}

function sharedLength(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

export const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, capture = '']) => capture);
