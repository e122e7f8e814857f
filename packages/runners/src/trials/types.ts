import type { LoadFailure, RunOptions } from '../types.ts';

/** In place of a mutant's number: none is on, and every one that is reached is recorded. */
export const TRACE = 0;
/** In place of a mutant's number: none is on. */
export const CONTROL = -1;

/** Tests that share a process: a file, a Go package, a Rust target or a Java class. */
export interface Unit {
  key: string;
  name: string;
  /** Its one test file, if it has only one. */
  file?: string;
  /** The only tests that the project's own command runs in it, where a trial would find more. */
  runs?(test: string): boolean;
}

/** One run of a unit with one mutant switched on. It stops at the first failure, unless it traces. */
export interface Trial {
  unit: Unit;
  mutant: number;
  /** The names of tests to leave out. A runner that cannot do so ignores their results. */
  skip: readonly string[];
  /** How often mutated files may go round their loops; 0 for no limit. */
  loopLimit: number;
  timeoutMs: number;
  /** Run in a process that has run nothing, and with a mutant on, nothing afterwards either. */
  fresh?: boolean;
}

export interface TrialTest {
  /** Empty for a failure outside any test. */
  name: string;
  failure: string | undefined;
  ms: number;
  hits: number[];
  /** It was seen to pass in a process that ran no other test. */
  standsAlone?: boolean;
}

export interface TrialResult {
  /** `overran`: it reached the limit on loops. */
  ending: 'finished' | 'crashed' | 'timed_out' | 'overran';
  tests: TrialTest[];
  /** Reached while no test was running, as when a module loads, or by a test that cannot be told. */
  hits: number[];
  /** Within a factor of two, when tracing. */
  loops: number;
  ms: number;
  /** No earlier trial can have left anything in its memory. */
  isClean: boolean;
}

/** Runs one trial at a time. It starts when it is first used, and again after it was closed. */
export interface Lane {
  run(trial: Trial): Promise<TrialResult>;
  close(): Promise<void>;
}

/** A test command, made ready to run its units many times. */
export interface Rig {
  units: Unit[];
  /** Whether the command itself would run two units side by side. */
  isParallel: boolean;
  /** The same number gives the same lane. */
  lane(number: number): Lane;
  close(): Promise<void>;
}

export interface RigOptions extends Omit<RunOptions, 'only'> {
  /** An empty folder that lasts as long as the rig. */
  folder: string;
}

/** No rigs and no errors: the command cannot be rigged, and has to be run as it is. */
export interface Rigging {
  rigs?: Rig[];
  compileErrors?: LoadFailure[];
}
