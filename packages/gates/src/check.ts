import { Repo, type Tree, Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { findBase } from './base.ts';
import { readChange } from './change.ts';
import { type Gate, type GateContext, runGate } from './gate.ts';
import { integrity, stubs } from './integrity/index.ts';
import { Lab } from './lab/lab.ts';
import { type CheckOptions, demandGates, demandOptions, type JudgeOptions } from './options.ts';
import { Permits } from './permits.ts';
import { reconcile } from './plan/reconcile.ts';
import { requirements } from './plan/requirements.ts';
import { scope } from './plan/scope.ts';
import { red } from './red/gate.ts';
import { replay } from './replay/gate.ts';
import { assembleReport, type Outcome, type Reason, type Report } from './report.ts';
import { coversPath, fileOf } from './test-id.ts';
import { tests } from './tests/gate.ts';

/** What a change is judged against. The tree is usually the commit's own. */
export interface Base {
  commit: string | undefined;
  tree: Tree;
}

export function defaultGates(): Gate[] {
  return [tests(), replay(), integrity(), stubs(), red(), requirements(), reconcile(), scope()];
}

/** Judges the working tree against a base. It writes nothing to the repository: tests run in a scratch copy. */
export async function check(given: CheckOptions = {}): Promise<Report> {
  demandOptions(given);
  demandGates(given.gates ?? defaultGates(), given.only);
  const { cwd = '.', base, ...options } = given;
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
  const outcomes = await withLab(bench, base, options, async (context) => {
    const run = async (gate: Gate): Promise<[string, Outcome]> => {
      const outcome = await runGate(gate, context);
      onEvent?.({ type: 'gate-finished', gate: gate.name, fact: outcome.fact });
      return [gate.name, outcome];
    };
    // Rules read the code while the suite runs. Parsing holds the thread, so the suite is started first.
    const suiteGate = chosen.find(({ name }) => name === 'tests');
    const suite = suiteGate && run(suiteGate);
    await Promise.race([suite, context.lab.started]);
    return Promise.all(chosen.map((gate) => (gate === suiteGate && suite) || run(gate)));
  });
  const report = assembleReport(base.commit, outcomes);
  return {
    ...report,
    warnings: [...report.warnings, ...mistypedAccepts(base.tree, await bench.snapshot(), options.accept)],
  };
}

function mistypedAccepts(base: Tree, head: Tree, accept: readonly string[] = []): Reason[] {
  return accept
    .filter(
      (selector) =>
        ![base, head].some(({ paths }) =>
          paths.some((path) => [selector, fileOf(selector)].some((pattern) => coversPath(pattern, path))),
        ),
    )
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
