import type { Failure, TestResult } from '../../types.ts';

const STATUS = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' } as const;
const MAX_OUTPUT = 4000;

/** Reads what one test binary prints. Stable Rust has no machine-readable format, so the counts are checked. */
export class Libtest {
  readonly statuses = new Map<string, TestResult['status']>();
  /** False for a target with `harness = false`, which prints what it likes. */
  hasHarness = false;
  /** Whether cargo said that the binary failed. */
  hasFailed = false;
  readonly #outputs = new Map<string, string>();
  #announced = 0;
  /** Since the last summary. Doctests can have several. */
  #failed = 0;
  #phase: 'idle' | 'results' | 'failures' = 'idle';
  #subject: string | undefined;

  get isComplete(): boolean {
    return this.#phase === 'idle' && this.statuses.size === this.#announced;
  }

  read(line: string): void {
    if (/^error: (?:doc)?test failed, to rerun/.test(line)) this.hasFailed = true;
    if (this.#phase === 'idle') {
      const count = /^running (\d+) tests?$/.exec(line)?.[1];
      if (count === undefined) return;
      [this.#phase, this.hasHarness] = ['results', true];
      this.#announced += Number(count);
    } else if (this.#isSummary(line)) {
      this.#failed = 0;
      [this.#phase, this.#subject] = ['idle', undefined];
    } else if (/^(?:failures|successes):$/.test(line) && this.statuses.size >= this.#announced) {
      [this.#phase, this.#subject] = ['failures', undefined];
    } else if (this.#phase === 'results') {
      this.#readResult(line);
    } else {
      this.#readOutput(line);
    }
  }

  failureOf(name: string): Failure {
    const output = this.#outputs.get(name.replace(/ - (?:should panic|compile(?: fail)?)$/, '')) ?? '';
    const message = output.replace(/^.*? panicked at [^\n]*:\n|\n(?:note: run with|stack backtrace).*/gs, '');
    const [, actual, expected] = /^ {2}left: (.*)\n right: (.*)/m.exec(message) ?? [];
    const isError =
      /called `\w+::unwrap|not (?:yet )?implemented|unreachable code|out of bounds|attempt to |^error|^Error: /m.test(
        message,
      );
    return { kind: isError ? 'error' : 'assertion', message, ...(expected && actual && { expected, actual }) };
  }

  /** A test may print the like, so it counts only if it agrees with the results. */
  #isSummary(line: string): boolean {
    const failed = /^test result: \w+\. \d+ passed; (\d+) failed/.exec(line)?.[1];
    return failed !== undefined && this.statuses.size >= this.#announced && Number(failed) === this.#failed;
  }

  // A child process of a test can print between a test's name and its result.
  #readResult(line: string): void {
    const [, name, rest] = /test (.+?) \.\.\. (.*)/.exec(line.slice(-MAX_OUTPUT)) ?? [];
    this.#subject = name ?? this.#subject;
    const word = /^ignored|^(?:ok|FAILED)\b|(?:ok|FAILED)$/.exec(rest ?? line.slice(-MAX_OUTPUT))?.[0];
    if (this.#subject === undefined || word === undefined) return;
    if (this.statuses.get(this.#subject) !== 'failed') {
      this.statuses.set(this.#subject, STATUS[word as keyof typeof STATUS]);
      this.#failed += Number(word === 'FAILED');
    }
    this.#subject = undefined;
  }

  #readOutput(line: string): void {
    const name = /^---- (.+) stdout ----$/.exec(line)?.[1];
    if (name) this.#subject = name;
    if (name || this.#subject === undefined) return;
    const earlier = line.includes(' panicked at ') ? '' : (this.#outputs.get(this.#subject) ?? '');
    if (earlier.length < MAX_OUTPUT) this.#outputs.set(this.#subject, `${earlier}${line.slice(0, MAX_OUTPUT)}\n`);
  }
}
