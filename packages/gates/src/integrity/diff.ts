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
  /** Files that do not match are not searched, and so not parsed. */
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

  async introducedInText(search: Search<string>): Promise<Sighting[]> {
    const after = await this.sightings('after', search);
    return after.length === 0 ? [] : subtract(after, await this.sightings('before', search));
  }

  async sightings(side: keyof FileDiff, search: Search<string>): Promise<Sighting[]> {
    const files = this.files
      .flatMap((file) => file[side] ?? [])
      .filter((file) => search.hint?.test(file.text) !== false && search.in(file));
    return (await Promise.all(files.map((file) => search.find(file.text, file)))).flat();
  }
}

/** Each old sighting cancels one new one with its key, in its own file if it can. */
export function subtract(after: readonly Sighting[], before: readonly Sighting[]): Sighting[] {
  const exact = ({ key, after, test }: Sighting): string => `${after?.file.path}\0${test?.titles}\0${key}`;
  const [rest, unused] = cancel(after, before, exact);
  return cancel(rest, unused, ({ key }) => key)[0];
}
