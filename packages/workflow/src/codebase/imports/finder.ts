import { dirname } from 'node:path/posix';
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
  /** By each run of whole names that a path ends in. */
  readonly #byEnding: Map<string, { path: string }[]>;
  readonly #byFolder: Map<string, string[]>;

  constructor(readonly codebase: Codebase) {
    const endings = codebase.files.flatMap((path) =>
      path.split('/').map((_, at, names) => ({ path, ending: names.slice(at).join('/') })),
    );
    this.#byEnding = groupBy(endings, ({ ending }) => ending);
    this.#byFolder = groupBy(codebase.files, dirname);
  }

  first(paths: readonly string[]): string | undefined {
    return paths.find((path) => this.codebase.has(path));
  }

  endingIn(ending: string): string[] {
    return this.#byEnding.get(ending)?.map(({ path }) => path) ?? [];
  }

  inFolder(folder: string): string[] {
    return this.#byFolder.get(folder) ?? [];
  }

  /** Of the files whose path ends in one of these, the one nearest to `from`. */
  nearest(endings: readonly string[], from: string): string | undefined {
    const rootOf = (path: string, ending: string): string => path.slice(0, -ending.length);
    return endings
      .flatMap((ending) =>
        this.endingIn(ending).map((path) => ({ path, shared: sharedLength(rootOf(path, ending), from) })),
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
