import { objectIn } from '@pan/store';

export interface GoTest {
  state: 'run' | 'pause' | 'pass' | 'fail' | 'skip';
  output: string;
}

export interface PackageRun {
  tests: Map<string, GoTest>;
  output: string;
  verdict?: 'pass' | 'fail' | 'skip';
  /** Whether the test binary printed its last word, or a test printed the like. */
  hasSummary: boolean;
  failedBuild?: string;
}

interface Event {
  Action: string;
  Package?: string;
  ImportPath?: string;
  Test?: string;
  Output?: string;
  FailedBuild?: string;
}

const MAX_OUTPUT = 4000;
const MAX_BUILD_OUTPUT = 200_000;

/** Reads `go test -json`. Before Go 1.24, what the compiler says arrives between the events as plain text. */
export class GoEvents {
  readonly runs = new Map<string, PackageRun>();
  readonly #builds = new Map<string, string>();
  #building = '';

  read(line: string): string | undefined {
    const event = line.startsWith('{') ? objectIn<Event>(line) : undefined;
    if (event?.Package) this.#record(event, this.#runOf(event.Package));
    else if (event) this.#build(event.ImportPath ?? '', event.Output ?? '');
    else this.#readPlain(line);
    return event ? event.Output?.trimEnd() : line;
  }

  /** What the compiler said of the build that this package failed on. */
  buildErrors(importPath: string): string {
    const failed = this.runs.get(importPath)?.failedBuild;
    const own = [...this.#builds].filter(([name]) =>
      failed ? name === failed : name.replace(/(?:_test)?(?: .*)?$/, '') === importPath,
    );
    return (own.length > 0 ? own : [...this.#builds]).map(([, text]) => text).join('');
  }

  #record({ Action, Test, Output = '', FailedBuild }: Event, run: PackageRun): void {
    if (/^(?:PASS|FAIL)\n$/.test(Output)) run.hasSummary = true;
    if (FailedBuild) run.failedBuild = FailedBuild;
    const test = Test === undefined ? undefined : (run.tests.get(Test) ?? { state: 'run', output: '' });
    if (Test !== undefined && test) run.tests.set(Test, test);
    const owner = test ?? run;
    // A panic comes last, and matters most.
    if (Output.startsWith('panic: ')) owner.output = owner.output.slice(0, MAX_OUTPUT / 2);
    if (owner.output.length < MAX_OUTPUT && !/^\s*(?:===|---) [A-Z]/.test(Output))
      owner.output += Output.slice(0, MAX_OUTPUT);
    if (Action === 'pass' || Action === 'fail' || Action === 'skip') {
      if (!test) run.verdict = Action;
      // A package and its external tests may each have a test of one name.
      else if (test.state !== 'fail') Object.assign(test, { state: Action }, Action !== 'fail' && { output: '' });
    } else if (test && Action !== 'output') {
      test.state = Action === 'pause' ? 'pause' : Action === 'cont' ? 'run' : test.state;
    }
  }

  #readPlain(line: string): void {
    const failed = /^FAIL\s+(\S+) \[(?:build|setup) failed\]/.exec(line)?.[1];
    if (failed) Object.assign(this.#runOf(failed), { verdict: 'fail', output: line });
    this.#building = /^# (.+)/.exec(line)?.[1] ?? this.#building;
    if (!failed) this.#build(this.#building, `${line}\n`);
  }

  #build(name: string, text: string): void {
    const earlier = this.#builds.get(name) ?? '';
    if (earlier.length < MAX_BUILD_OUTPUT && !text.startsWith('# ')) this.#builds.set(name, earlier + text);
  }

  #runOf(importPath: string): PackageRun {
    const run = this.runs.get(importPath) ?? { tests: new Map(), output: '', hasSummary: false };
    this.runs.set(importPath, run);
    return run;
  }
}
