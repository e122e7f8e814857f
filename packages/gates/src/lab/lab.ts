import type { Tree, TreeEdit, Workbench } from '@pan/repo';
import {
  detectSuites,
  type Furnishing,
  furnish,
  KEPT_BETWEEN_RUNS,
  type RunOptions,
  roleOf,
  runSuite,
  type Suite,
} from '@pan/runners';
import type { Change } from '../change.ts';
import type { CheckEvent } from '../events.ts';
import { DEFAULT_TIMEOUT_MS, type Policy } from '../policy.ts';
import { type HeadRun, runHead } from './head-run.ts';
import { lintsOff } from './lints.ts';
import { Results, type SuiteRun } from './results.ts';

export interface LabOptions {
  policy?: Policy;
  newPolicy?: Policy;
  signal?: AbortSignal;
  onEvent?: (event: CheckEvent) => void;
}

export interface Experiment {
  /** For progress: what this run is to find out. */
  purpose: string;
  tree: Tree;
  suites: readonly Suite[];
  only?: RunOptions['only'];
  dependencies?: 'shared' | 'own';
  /** Builds nothing for the tree's own source. A test that runs a build then sees the change, so a pass proves nothing. */
  keepsBuild?: boolean;
  /** For each suite, if that is less than the policy allows. */
  timeoutMs?: number;
}

/** The scratch folder, with a tree in it that is ready to test. */
export interface Stage {
  root: string;
  furnishing: Furnishing;
  timeoutMs: number;
}

/** Runs tests on the change, its base and mixtures of the two: one at a time, in a scratch folder. */
export class Lab {
  readonly change: Change;
  readonly bench: Workbench;
  readonly policy: Policy;
  readonly newPolicy: Policy;
  /** Settles when the first run starts. */
  readonly started: Promise<void>;
  #onStart = (): void => {};
  readonly #options: LabOptions;
  #timeoutMs: number;
  #queue: Promise<unknown> = Promise.resolve();
  #shown: { key: string; furnishing: Furnishing } | undefined;
  #ignored: Promise<string[]> | undefined;
  #head: Promise<HeadRun> | undefined;
  readonly #suites: { base?: Promise<Suite[]>; head?: Promise<Suite[]> } = {};

  constructor(bench: Workbench, change: Change, options: LabOptions) {
    this.bench = bench;
    this.change = change;
    this.#options = options;
    this.started = new Promise((resolve) => {
      this.#onStart = resolve;
    });
    this.policy = options.policy ?? {};
    this.newPolicy = options.newPolicy ?? this.policy;
    this.#timeoutMs = this.newPolicy.timeoutMs ?? this.policy.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  suites(side: 'base' | 'head'): Promise<Suite[]> {
    const { testCommand, testDir } = side === 'base' ? this.policy : this.newPolicy;
    this.#suites[side] ??= detectSuites(this.change[side], { command: testCommand, dir: testDir });
    return this.#suites[side];
  }

  /** The whole suite on the change. It runs once, however many gates ask. */
  head(): Promise<HeadRun> {
    this.#head ??= runHead(this).then((head) => {
      // Old code under new tests, or the reverse, may loop for ever. That need not cost the full timeout.
      const tookMs = head.results.runs.reduce((sum, run) => sum + run.durationMs, 0);
      this.#timeoutMs = Math.min(this.#timeoutMs, 60_000 + 3 * tookMs);
      return head;
    });
    return this.#head;
  }

  async mix(side: 'base' | 'head', edits: ReadonlyMap<string, TreeEdit>): Promise<Tree> {
    const tree = await this.bench.edit(this.change[side], edits);
    return this.bench.edit(tree, await lintsOff(tree, edits.keys()));
  }

  run(experiment: Experiment): Promise<Results> {
    return this.#inTurn(() => this.#run(experiment));
  }

  /** Gives `work` the scratch folder to itself. It must not wait for another run of this lab. */
  stage<T>(tree: Tree, suites: readonly Suite[], work: (stage: Stage) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const furnishing = await this.#show({ tree, suites });
      return work({ root: this.bench.scratch.root, furnishing, timeoutMs: this.#timeoutMs });
    });
  }

  tell(event: CheckEvent): void {
    this.#options.onEvent?.(event);
  }

  /** Settles when no run is under way. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #run(experiment: Experiment): Promise<Results> {
    const { purpose, suites, only } = experiment;
    const timeoutMs = Math.min(this.#timeoutMs, experiment.timeoutMs ?? Infinity);
    const { signal, onEvent } = this.#options;
    if (suites.length === 0) return new Results([], { env: {}, missing: [], leaks: [] });
    signal?.throwIfAborted();
    const furnishing = await this.#show(experiment);
    const options = { root: this.bench.scratch.root, only, env: furnishing.env, timeoutMs, signal };
    const runs: SuiteRun[] = [];
    for (const suite of suites) {
      onEvent?.({ type: 'run-started', purpose, command: suite.command, dir: suite.dir });
      this.#onStart();
      const run = await runSuite(suite, options);
      const tally = (status: string): number => run.tests.filter((test) => test.status === status).length;
      onEvent?.({
        type: 'run-finished',
        purpose,
        passed: tally('passed'),
        failed: tally('failed'),
        durationMs: run.durationMs,
      });
      runs.push({ ...run, suite });
    }
    return new Results(runs, furnishing);
  }

  async #show(experiment: Omit<Experiment, 'purpose'>): Promise<Furnishing> {
    const { tree, suites, dependencies = 'shared', keepsBuild = false } = experiment;
    const key = `${tree.id} ${dependencies} ${keepsBuild}`;
    if (this.#shown?.key === key) return this.#shown.furnishing;
    const { bench, change } = this;
    this.#ignored ??= bench.ignored();
    const [ignored] = await Promise.all([this.#ignored, bench.scratch.show(tree, KEPT_BETWEEN_RUNS)]);
    const differs = [...new Set([...tree.paths, ...change.head.paths])].filter(
      (path) => tree.entries.get(path)?.id !== change.head.entries.get(path)?.id && roleOf(path) === 'source',
    );
    const place = { origin: bench.repo.root, root: bench.scratch.root };
    const furnishing = await furnish({
      ...place,
      files: tree,
      suites,
      ignored,
      differs: keepsBuild ? [] : differs,
      edited: change.files.map(({ path }) => path),
      dependencies,
      signal: this.#options.signal,
    });
    this.#shown = { key, furnishing };
    return furnishing;
  }
}
