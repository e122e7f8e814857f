import type { ProjectFiles } from '@pan/runners';
import type { Intent } from '../intent.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { cancel } from './cancel.ts';
import type { Finding } from './rule.ts';
import { compareTests, type TestDiff } from './test-diff.ts';
import type { Version } from './version.ts';

export interface FileDiff {
  before: Version | undefined;
  after: Version | undefined;
}

/** Something that a rule found in one version of a file. */
export interface Sighting extends Finding {
  /** Equal for the same thing before and after the change, wherever it has moved. */
  key: string;
}

export interface Search<Subject> {
  in(file: Version): boolean;
  /** A file is searched, and so parsed, only if this matches within a few lines of a change. */
  hint?: RegExp;
  find(subject: Subject, file: Version): Sighting[] | Promise<Sighting[]>;
}

/** A change as rules see it. Nothing is parsed until a rule asks. */
export class Diff {
  #tests: Promise<TestDiff> | undefined;

  constructor(
    /** The changed text files. */
    readonly files: readonly FileDiff[],
    readonly base: ProjectFiles,
    readonly head: ProjectFiles,
    readonly intent?: Intent | undefined,
  ) {}

  /** The tests of all changed files, old paired with new. */
  tests(): Promise<TestDiff> {
    this.#tests ??= compareTests(this.files);
    return this.#tests;
  }

  /** What a search of syntax trees finds after the change and did not find before it. */
  introduced(search: Search<Syntax>): Promise<Sighting[]> {
    return this.introducedInText({
      ...search,
      in: (file) => file.language !== undefined && search.in(file),
      async find(_, file) {
        const syntax = await file.syntax();
        return syntax ? search.find(syntax, file) : [];
      },
    });
  }

  /** The same for a search of text. */
  async introducedInText(search: Search<string>): Promise<Sighting[]> {
    const { hint } = search;
    const isNear = (file: Version | undefined): boolean =>
      !!file && search.in(file) && hint?.test(file.changes) !== false;
    const sightings = async (files: readonly FileDiff[], side: keyof FileDiff): Promise<Sighting[]> => {
      const versions = files
        .flatMap((file) => file[side] ?? [])
        .filter((file) => search.in(file) && hint?.test(file.text) !== false);
      return (await Promise.all(versions.map((file) => search.find(file.text, file)))).flat();
    };
    const near = this.files.filter(({ after }) => isNear(after));
    const after = await sightings(near, 'after');
    if (after.length === 0) return [];
    const fresh = subtract(after, await sightings(near, 'before'));
    if (fresh.length === 0) return [];
    // What is new in one file may have come from another.
    const others = this.files.filter(({ before, after }) => isNear(before) && !isNear(after));
    return subtract(fresh, subtract(await sightings(others, 'before'), await sightings(others, 'after')));
  }
}

/** Each old sighting cancels one new one with its key, in its own file if it can. */
export function subtract(after: readonly Sighting[], before: readonly Sighting[]): Sighting[] {
  const exact = ({ key, after, test }: Sighting): string => `${after?.file.path}\0${test?.titles}\0${key}`;
  const [rest, unused] = cancel(after, before, exact);
  return cancel(rest, unused, ({ key }) => key)[0];
}
