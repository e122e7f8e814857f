import { Repo, type Tree, Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { findBase } from './base.ts';
import { readChange } from './change.ts';
import type { CheckEvent } from './events.ts';
import type { Gate, GateContext } from './gate.ts';
import { integrity, stubs } from './integrity/index.ts';
import type { Intent } from './intent.ts';
import { Lab } from './lab/lab.ts';
import { Permits } from './permits.ts';
import { reconcile } from './plan/reconcile.ts';
import { requirements } from './plan/requirements.ts';
import { scope } from './plan/scope.ts';
import type { Policy } from './policy.ts';
import { red } from './red/gate.ts';
import { replay } from './replay/gate.ts';
import { assembleReport, type Reason, type Report } from './report.ts';
import { coversPath, fileOf } from './test-id.ts';
import { tests } from './tests/gate.ts';

export interface JudgeOptions {
  intent?: Intent;
  /** Defaults to `defaultGates()`. */
  gates?: readonly Gate[];
  /** Run only the gates with these names. */
  only?: readonly string[];
  /** Tests (`file::name`) and paths whose change a person has accepted. */
  accept?: readonly string[];
  /** The policy as it stood at the base. */
  policy?: Policy;
  /** The policy as the change leaves it, if that differs. It may add to the tests that run, never take from them. */
  newPolicy?: Policy;
  /** Which paths belong to the change. By default, all. */
  include?: (path: string) => boolean;
  signal?: AbortSignal;
  onEvent?: (event: CheckEvent) => void;
}

export interface CheckOptions extends JudgeOptions {
  /** Any folder in the repository. */
  cwd?: string;
  /** The change starts at the merge base with this revision. */
  base?: string;
}

/** What a change is judged against. The tree is usually the commit's own. */
export interface Base {
  commit: string | undefined;
  tree: Tree;
}

export function defaultGates(): Gate[] {
  return [tests(), replay(), integrity(), stubs(), red(), requirements(), reconcile(), scope()];
}

/** Judges the working tree against a base. It writes nothing to the repository: tests run in a scratch copy. */
export async function check({ cwd = '.', base, ...options }: CheckOptions = {}): Promise<Report> {
  return Workbench.use(await Repo.open(cwd), async (bench) =>
    judge(bench, await openBase(bench, base, options.include), options),
  );
}

/** The base that `check` uses. A default that finds no change is an error: it would pass without judging anything. */
export async function openBase(bench: Workbench, revision?: string, include?: JudgeOptions['include']): Promise<Base> {
  const finding = findBase(bench.repo, revision);
  const [commit, tree, head] = await Promise.all([finding, finding.then((id) => bench.tree(id)), bench.snapshot()]);
  const isChanged = (await bench.diff(tree, head)).some(({ path }) => include?.(path) ?? true);
  if (revision !== undefined || isChanged) return { commit, tree };
  throw new PanError(
    'no_change',
    `There is no change to check against ${commit?.slice(0, 7) ?? 'an empty repository'}.`,
    {
      fix: 'Say where the change starts, as in `pan check --base HEAD~1`.',
    },
  );
}

/** `check` for a caller that has chosen the base itself. */
export async function judge(bench: Workbench, base: Base, options: JudgeOptions = {}): Promise<Report> {
  const { gates = defaultGates(), only, onEvent } = options;
  const chosen = gates.filter(({ name }) => only?.includes(name) ?? true);
  const outcomes = await withLab(bench, base, options, (context) =>
    // Side by side, so that rules read the code while the suite runs.
    Promise.all(
      chosen.map(async (gate) => {
        const outcome = await gate.run(context);
        onEvent?.({ type: 'gate-finished', gate: gate.name, fact: outcome.fact });
        return [gate.name, outcome] as const;
      }),
    ),
  );
  const report = assembleReport(base.commit, outcomes);
  return {
    ...report,
    warnings: [...report.warnings, ...mistypedAccepts(base.tree, await bench.snapshot(), options.accept)],
  };
}

function mistypedAccepts(base: Tree, head: Tree, accept: readonly string[] = []): Reason[] {
  return accept
    .filter((selector) => ![base, head].some(({ paths }) => paths.some((path) => coversPath(fileOf(selector), path))))
    .map((selector) => ({
      code: 'accept_unmatched',
      message: `"${selector}" names no file that git sees.`,
      fix: "Give a path from the repository's root, or `file::test name`.",
    }));
}

/** Gives `work` what a gate gets. No test process outlives the call. */
export async function withLab<T>(
  bench: Workbench,
  base: Base,
  options: JudgeOptions,
  work: (context: GateContext) => Promise<T>,
): Promise<T> {
  const { intent, accept = [], include } = options;
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, ...(options.signal ? [options.signal] : [])]);
  signal.throwIfAborted();
  const change = await readChange(bench, base.tree, include);
  const lab = new Lab(bench, change, { ...options, signal });
  try {
    const result = await work({ change, intent, permits: new Permits(intent, accept), lab, signal });
    signal.throwIfAborted();
    return result;
  } finally {
    ended.abort();
    await lab.idle();
  }
}
