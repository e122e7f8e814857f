import type { Script, ScriptOptions } from '@pan/model-double';
import type { Check } from './checks/check.ts';
import type { CorpusLabel } from './scoreboard/label.ts';
import type { Files, Folder } from './stage/folder.ts';
import type { Product } from './stage/product.ts';
import type { Stage } from './stage/stage.ts';

/** Something that a user does. A failed assertion in it fails the trial, and any other error leaves it unscored. */
export type Step = (stage: Stage) => unknown;

/** A value, or a function that works it out once the product is installed. */
export type Staged<T> = T | ((stage: Stage) => T);

/** What is set up and done in a trial. A control or an arm can replace any of it. */
export interface Setup extends ScriptOptions {
  /** The project's files, or a folder that holds them. They become its first commit. */
  seed?: Files | string | URL;
  product?: Product;
  /** Edits this trial's own copy of the product, before it is installed. */
  patch?(product: Folder): unknown;
  /** Runs once the product is installed, before the steps. */
  before?: Step;
  /** What the model answers. A real model or a recording takes its place if the run is given one. */
  script?: Staged<Script>;
  steps: readonly Step[];
  /** Hosts that are on the PATH beside the trial's own. */
  also?: readonly string[];
  /** False leaves the hosts as they are before a user has trusted the project. */
  trusted?: boolean;
  /** How often a host sends a failed request again. The default is 0. */
  retries?: number;
  /** Programs of this machine to put on the PATH, which otherwise has only Node and `/usr/bin`. */
  programs?: readonly string[];
  env?: Record<string, string>;
  /** Text that may differ between a recording and its replay, beyond paths, dates, hashes, ids and timings. */
  ignore?: readonly RegExp[];
}

/** A departure from a scenario as it is written. */
export interface Change extends Partial<Setup> {
  id: string;
}

/** A sabotage that must turn the scenario red. */
export interface Control extends Change {
  /** Part of the name of a check that has to be among those that fail. */
  breaks?: string;
}

export interface Scenario extends Setup {
  id: string;
  /** The hosts that it can run on. With none, it needs no namespace either. */
  hosts?: readonly string[];
  checks: readonly Check[];
  controls: readonly Control[];
  /** Ids of what it tests, such as commands, agents and rules. They go into the log. */
  covers?: readonly string[];
  /** Only a real model can give its pass rate. Without one that is shown as not measured, and a script tests the rest. */
  paid?: boolean;
  /** The pass rate that a real model has to reach. The default is 0.8. */
  target?: number;
  /** For one trial. The default is two hours. */
  timeoutMs?: number;
  /** What it stands for on the scoreboard. */
  corpus?: CorpusLabel;
  /** How a host without the product is given the same goal. */
  bare?: Pick<Setup, 'steps' | 'script' | 'seed'>;
}

export const DEFAULT_TARGET = 0.8;

/** The control that every scenario has: nothing is installed and no step is taken, so some check has to fail. */
export const NO_OP: Control = { id: 'no-op', product: undefined, script: [], steps: [] };

export function resolved<T>(value: Staged<T>, stage: Stage): T {
  return typeof value === 'function' ? (value as (stage: Stage) => T)(stage) : value;
}
