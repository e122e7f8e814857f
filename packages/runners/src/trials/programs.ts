import { runProcess } from '../process/run-process.ts';
import { type Entries, newJournal, settingOf, takeJournal } from './journal.ts';
import { isSound } from './results.ts';
import {
  type Lane,
  type Rig,
  type RigOptions,
  TRACE,
  type Trial,
  type TrialResult,
  type TrialTest,
  type Unit,
} from './types.ts';

/** A test program as its runner would have started it. */
export interface Program {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  file?: string;
}

/** How to talk to one kind of test program. */
export interface Dialect {
  name(program: Program, root: string): string;
  argv(program: Program, trial: Pick<Trial, 'skip' | 'mutant'>): string[];
  canSkip: boolean;
  isParallel: boolean;
  /** The verdict on a test, if the line holds one. */
  read(line: string): { name: string; passed: boolean } | undefined;
  /** The line that shows that it did not exit early. */
  end: RegExp;
}

/** Ending a process tree takes longer than most test programs do. */
const PATIENCE_AFTER_FAILURE_MS = 250;
const MAX_TESTS_TRACED_ALONE = 500;
const MAX_TRACING_MS = 10_000;

/** For tests that are a program: each trial is a process of its own. */
export function programRig(programs: Program[], dialect: Dialect, options: RigOptions): Rig {
  const runners = programs.map((program) => new ProgramRunner(program, dialect, options));
  const units = programs.map(
    (program, index): Unit => ({
      key: `${index}`,
      name: dialect.name(program, options.root),
      ...(program.file && { file: dialect.name(program, options.root) }),
    }),
  );
  const close = async (): Promise<void> => {};
  const lane: Lane = {
    run: (trial) => (runners[Number(trial.unit.key)] as ProgramRunner).run(trial),
    close,
  };
  return { units, isParallel: dialect.isParallel, lane: () => lane, close };
}

class ProgramRunner {
  #printsEnd = false;
  #isTraced = false;

  constructor(
    readonly program: Program,
    readonly dialect: Dialect,
    readonly options: RigOptions,
  ) {}

  async run(trial: Trial): Promise<TrialResult> {
    const whole = await this.#start(trial);
    // Running a trace again is a check for flakes, which needs no second look at each test.
    const isAgain = !trial.fresh && this.#isTraced;
    if (trial.mutant !== TRACE || isAgain || !this.dialect.canSkip || whole.hits.length === 0) return whole;
    this.#isTraced = true;
    return this.#attribute(trial, whole);
  }

  /** A program cannot say which test reached what, so each is run alone. Those that time runs out on may reach anything. */
  async #attribute(trial: Trial, whole: TrialResult): Promise<TrialResult> {
    const names = whole.tests.map(({ name }) => name);
    if (names.length < 2 || names.length > MAX_TESTS_TRACED_ALONE) return whole;
    const deadline = performance.now() + MAX_TRACING_MS + 2 * whole.ms;
    const traced: TrialTest[] = [];
    for (const test of whole.tests) {
      if (performance.now() > deadline) break;
      const alone = await this.#start({
        ...trial,
        skip: [...trial.skip, ...names.filter((name) => name !== test.name)],
      });
      traced.push({ ...test, hits: alone.hits, ms: alone.ms, standsAlone: isSound(alone) });
    }
    const startMs = Math.min(...traced.map(({ ms }) => ms));
    const tests = [
      ...traced.map((test) => ({ ...test, ms: test.ms - startMs })),
      ...whole.tests.slice(traced.length).map((test) => ({ ...test, hits: whole.hits })),
    ];
    const attributed = new Set(tests.flatMap(({ hits }) => hits));
    return { ...whole, tests, hits: whole.hits.filter((hit) => !attributed.has(hit)) };
  }

  async #start(trial: Trial): Promise<TrialResult> {
    const { program, dialect, options } = this;
    const journal = newJournal(options.folder);
    const skipped = new Set(trial.skip);
    const tests: TrialTest[] = [];
    const enough = new AbortController();
    let patience: NodeJS.Timeout | undefined;
    let [hasEnded, hasFailed] = [false, false];
    const onLine = (line: string): void => {
      hasEnded ||= dialect.end.test(line);
      const { name, passed } = dialect.read(line) ?? {};
      hasFailed ||= passed === false;
      if (name === undefined || skipped.has(name)) return;
      tests.push({ name, failure: passed ? undefined : '', ms: 0, hits: [] });
      if (!passed && trial.mutant !== TRACE) patience ??= setTimeout(() => enough.abort(), PATIENCE_AFTER_FAILURE_MS);
    };

    const started = performance.now();
    const process = await runProcess(dialect.argv(program, trial), {
      cwd: program.cwd,
      env: { ...program.env, PAN_TRIAL: settingOf(trial, journal) },
      timeoutMs: trial.timeoutMs,
      signal: AbortSignal.any([enough.signal, ...(options.signal ? [options.signal] : [])]),
      onLine,
    })
      .catch((error) => (enough.signal.aborted ? undefined : Promise.reject(error)))
      .finally(() => clearTimeout(patience));
    const entries = takeJournal(journal);
    this.#printsEnd ||= hasEnded;
    const endedEarly = !hasFailed && (process?.exitCode !== 0 || (this.#printsEnd && !hasEnded));
    const seen: Entries['ending'] = process?.timedOut ? 'timed_out' : endedEarly ? 'crashed' : 'finished';
    const ending = entries.ending === 'overran' ? 'overran' : seen;
    return { ...entries, ending, tests, ms: performance.now() - started, isClean: true };
  }
}
