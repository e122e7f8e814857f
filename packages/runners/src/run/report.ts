import { resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { pathWithin } from '@pan/store';
import type { Failure, LoadFailure, Run, TestRef, TestResult } from '../types.ts';
import { positionsIn } from './positions.ts';

type Problem = NonNullable<Run['problem']> & { outcome: Exclude<Run['outcome'], 'finished' | 'no_results'> };

const MAX_TEXT = 4000;
/** The title of a test that is a whole program. */
export const WHOLE_FILE = '(whole file)';

export const OUTSIDE_TESTS = '(outside any test)';
const WORST_FIRST: Problem['outcome'][] = ['timed_out', 'ended_early', 'crashed'];

/** Collects what runners say, in one shape. Files may be given as absolute paths or relative to the root. */
export class Report {
  readonly tests: TestResult[] = [];
  readonly loadFailures: LoadFailure[] = [];
  /** How many runners have reported, even if they found no tests. */
  heard = 0;
  readonly #problems: Problem[] = [];
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  get worstProblem(): Problem | undefined {
    return WORST_FIRST.flatMap((outcome) => this.#problems.find((problem) => problem.outcome === outcome) ?? [])[0];
  }

  test({
    file,
    titles,
    status,
    line,
    failure,
  }: Omit<TestResult, 'line' | 'failure'> & { line?: number | undefined; failure?: Failure | undefined }): void {
    this.tests.push({
      file: this.#path(file),
      titles,
      status,
      ...(line && { line }),
      ...(status === 'failed' && failure && { failure: this.#failure(failure) }),
    });
  }

  /** A hook of this group failed, so none of its tests counts as passed. Call it after reporting them. */
  hookFailure({ file, titles }: TestRef, failure: Failure): void {
    const path = this.#path(file);
    const group = this.tests.filter(
      (test) => test.file === path && titles.every((title, at) => test.titles[at] === title),
    );
    const ran = group.filter(({ status }) => status === 'passed' || status === 'failed');
    const affected = ran.length > 0 ? ran : group.filter(({ status }) => status === 'skipped');
    for (const test of affected)
      Object.assign(test, { status: 'failed', failure: test.failure ?? this.#failure(failure) });
    if (affected.length === 0) this.strayFailure({ file, titles }, failure);
  }

  /** An error that belongs to no test, such as an unhandled rejection, becomes a failed test of its own. */
  strayFailure({ file, titles }: TestRef, failure: Failure): void {
    this.test({ file, titles: [...titles, OUTSIDE_TESTS], status: 'failed', failure });
  }

  /** The positions are read from `detail`, whose relative paths start at `cwd`. */
  loadFailure(file: string, kind: LoadFailure['kind'], message: string, detail = message, cwd = this.#root): void {
    const at = positionsIn(stripVTControlCharacters(detail), this.#root, cwd);
    this.loadFailures.push({ file: this.#path(file), kind, message: this.#text(message), at });
  }

  problem(outcome: Problem['outcome'], message: string, file?: string): void {
    this.#problems.push({ outcome, message: this.#text(message), ...(file && { file: this.#path(file) }) });
  }

  /** For a runner that has said that tests failed. One of the results from this index on must show it. */
  expectFailure(from: number, runner: string): void {
    if (!this.tests.slice(from).some(({ status }) => status === 'failed'))
      this.problem('ended_early', `${runner} says that a test failed, but its results do not say which.`);
  }

  #path(file: string): string {
    return pathWithin(this.#root, resolve(this.#root, file)) ?? file;
  }

  #failure({ kind, message, expected, actual }: Failure): Failure {
    const compared = expected !== undefined && actual !== undefined;
    return {
      kind,
      message: this.#text(message),
      ...(compared && { expected: this.#text(expected), actual: this.#text(actual) }),
    };
  }

  #text(text: string): string {
    return stripVTControlCharacters(text.slice(0, MAX_TEXT))
      .replaceAll(`file://${this.#root}/`, '')
      .replaceAll(this.#root + sep, '')
      .trim();
  }
}
