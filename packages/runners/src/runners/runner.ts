import type { Report } from '../run/report.ts';
import type { ProjectFiles, Suite, TestRef } from '../types.ts';

export type Wanted = TestRef | { file: string };
export type Candidate = Pick<Suite, 'dir' | 'command' | 'definedIn'>;

/** One invocation of a runner, as the project's script made it. */
export interface Job {
  root: string;
  /** An absolute path. */
  cwd: string;
  /** The program and its arguments. */
  argv: readonly string[];
  /** What is wanted of this runner's files; undefined for everything. */
  only: readonly Wanted[] | undefined;
  /** A folder for the runner's own use, removed after the run. */
  temp: string;
  report: Report;
  /**
   * Runs a program under the suite's timeout and returns its exit code. Its two output streams arrive in order.
   * `onLine` returns what a person should see of the line, if anything.
   */
  exec(argv: readonly string[], onLine: (line: string) => string | undefined): Promise<number | null>;
}

export interface Runner {
  name: string;
  /** The files that can hold its tests. */
  files: RegExp;
  /** Whether it looks for tests in the projects below its folder too. */
  descends: boolean;
  /** Whether a command starts it. The program is given by its bare name. */
  starts(words: readonly string[]): boolean;
  /** The commands that would run its tests in a project that has no script for them. */
  discover?(files: ProjectFiles): Promise<Candidate[]>;
  /** A runner without a driver is started as written, and reports through a hook in `assets/runner-hooks/`. */
  driver?: {
    /** The name by which scripts find it on the PATH. */
    program: string;
    /** Runs it with the flags that make it report, and returns the exit code. */
    run(job: Job): Promise<number | null>;
  };
}
