/** The files of one version of a project. Paths are relative to its root, with forward slashes. */
export interface ProjectFiles {
  readonly paths: readonly string[];
  has(path: string): boolean;
  read(path: string): Promise<string | undefined>;
}

/** What a file is to the tests, judged by its path. */
export type FileRole =
  /** Holds tests. */
  | 'test'
  /** Helpers, fixtures, snapshots and set-up files that tests load. */
  | 'test-support'
  /** Configures the runner and nothing else. */
  | 'test-config'
  /** Configures both the project and the runner, as package.json does. */
  | 'manifest'
  | 'lockfile'
  | 'ci'
  | 'docs'
  | 'source';

/** One command of a suite, after the scripts that it calls have been spelled out. */
export interface Step {
  /** Where it runs, relative to the project's root. */
  dir: string;
  command: string;
  /** `check`: lints or type-checks. `other`: unknown, so it may build, and it may hide a runner. */
  kind: 'test' | 'build' | 'check' | 'other';
  runners: string[];
  /** Earlier commands that change the shell's state, such as `export`, each with the folder that it ran in. */
  setup: { dir: string; command: string }[];
  /** The package.json script that holds it, if any. */
  script?: { dir: string; name: string };
}

/** One test command and the folder that it runs in. Plain data. */
export interface Suite {
  /** Relative to the project's root; empty for the root itself. */
  dir: string;
  /** The command as a person would recognise it. */
  command: string;
  /** The file that defines the command, if any. */
  definedIn?: string;
  /** The runners that the command was seen to start. Empty if it is opaque, as `make test` may be. */
  runners: string[];
  /** What `runSuite` executes, in order. Installs and commands that do nothing are left out. */
  steps: Step[];
}

export interface TestRef {
  /** Relative to the project's root. */
  file: string;
  /** Enclosing groups, outermost first, then the test's own name. */
  titles: string[];
}

export interface Failure {
  /** `assertion`: a check did not hold. `error`: anything else was thrown. */
  kind: 'assertion' | 'error' | 'timeout';
  message: string;
  expected?: string;
  actual?: string;
}

export interface TestResult extends TestRef {
  /** A test that is expected to fail, and does, is `todo`. */
  status: 'passed' | 'failed' | 'skipped' | 'todo';
  line?: number;
  failure?: Failure;
}

/** A test file that could not be imported or compiled, so that none of its tests ran. */
export interface LoadFailure {
  file: string;
  kind: 'import' | 'compile';
  message: string;
  /** Where the errors are: in this file, in a neighbour that is compiled with it, or in the source. */
  at: { file: string; line: number }[];
}

export interface Run {
  /**
   * - `finished`: every runner reported to its end.
   * - `ended_early`: a test file or a runner stopped before it had reported, as after `process.exit(0)`.
   * - `no_results`: the command ended, but nothing reported single tests; only `exitCode` is known.
   */
  outcome: 'finished' | 'ended_early' | 'crashed' | 'timed_out' | 'no_results';
  /** Unless `finished`: one sentence on what went wrong, and the test file if one is to blame. */
  problem?: { message: string; file?: string };
  tests: TestResult[];
  loadFailures: LoadFailure[];
  /** The first that was not 0, or null after a signal. In a narrow run, a coverage threshold alone can raise it. */
  exitCode: number | null;
  /** The steps that exited with an error. Later steps ran all the same. */
  failedSteps: Step[];
  /** The last few kilobytes that one step printed: the one that timed out, or the first that failed, or the last. */
  output: string;
  durationMs: number;
}

export interface RunOptions {
  /** The folder that holds the project. */
  root: string;
  /** Run no more than is needed for these test files, or single tests in them. A runner may run more. */
  only?: readonly (TestRef | { file: string })[];
  /** Added to the environment. */
  env?: Record<string, string>;
  timeoutMs: number;
  /** Aborting ends the whole process tree and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface FurnishOptions {
  /** The user's working tree. It is only read. */
  origin: string;
  /** The scratch folder, which holds `files` and whatever an earlier call left under `KEPT_BETWEEN_RUNS`. */
  root: string;
  files: ProjectFiles;
  /** Ignored files and folders of `origin`. Folders end in a slash. */
  ignored: readonly string[];
  /** Paths of source files that differ between `files` and `origin`. Output built from them would be wrong here. */
  differs: readonly string[];
  /** Paths that the change under judgement edits. Output that only seems, by its time, to come from them is built again. */
  edited?: readonly string[];
  /** `own`: `origin`'s installed dependencies will not do, because `files` locks other versions. */
  dependencies: 'shared' | 'own';
  /** The suites that will run, if not those that `detectSuites(files)` finds. What they build is not built twice. */
  suites?: readonly Suite[];
  signal?: AbortSignal;
}

export interface Furnishing {
  /** What `runSuite` needs so that imports resolve to the scratch code. */
  env: Record<string, string>;
  /** What could not be provided, a sentence each. A failure in this folder may then be the folder's fault. */
  missing: string[];
  /** Ways in which a run here could still execute `origin`'s code, a sentence each. A run then proves nothing. */
  leaks: string[];
}
