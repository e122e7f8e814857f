import type { Suite } from '@pan/runners';
import type { Lab } from '../../lab/lab.ts';
import type { Results } from '../../lab/results.ts';
import { splice } from '../../syntax/splice.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { testId } from '../../test-id.ts';
import { applyMutant, type Site } from '../mutants.ts';
import { notLoading, type Verdict } from '../run.ts';
import { withoutTypeChecks } from '../wiring/javascript.ts';

/** What to run. With no `files`, all of each suite. */
export interface Scope {
  suites: Suite[];
  files: string[] | undefined;
}

/** The slow way, which assumes nothing: writes the mutant into a clean tree and runs the project's own command. */
export class Rewriter {
  readonly #controls = new Map<string, Results>();
  readonly #proven = new Set<string>();

  constructor(
    readonly lab: Lab,
    readonly graceMs: number,
    /** The tests that have no say, by id. It grows. */
    readonly ignored: Set<string>,
  ) {}

  async examine({ mutant, node: { file } }: Site, scope: Scope): Promise<Verdict> {
    const control = await this.#control(file, scope);
    const [problem] = control.broken;
    const isMute = !control.ranTests && control.runs.some(({ exitCode }) => exitCode !== 0);
    if (problem || isMute)
      return { status: 'not_checked', reason: problem?.problem?.message ?? 'No test passes without it.' };
    const timeoutMs = 3 * this.graceMs + 5 * control.runs.reduce((sum, run) => sum + run.durationMs, 0);
    const attempt = async (): Promise<Verdict> =>
      this.#verdictOn(await this.#run(file, applyMutant(file.text, mutant), scope, timeoutMs), control, file);

    for (let verdict = await attempt(); ; ) {
      const { status, by } = verdict;
      if (status !== 'killed' || by === undefined || this.#proven.has(by)) return verdict;
      verdict = await attempt();
      (verdict.by === by ? this.#proven : this.ignored).add(by);
    }
  }

  async #control(file: Syntax, scope: Scope): Promise<Results> {
    const key = JSON.stringify(scope);
    const known = this.#controls.get(key);
    if (known) return known;
    const { results, flaky } = await this.lab.head();
    const control = await this.#run(file, file.text, scope);
    for (const test of [...flaky, ...results.with('failed'), ...control.with('failed')]) this.ignored.add(testId(test));
    this.#controls.set(key, control);
    return control;
  }

  /** Even unmutated, the tree differs from the change's own, so the folder is cleaned first. */
  async #run({ path, language }: Syntax, text: string, { suites, files }: Scope, timeoutMs?: number): Promise<Results> {
    const written = language.name === 'javascript' ? splice(text, [withoutTypeChecks(text)]) : `${text}\n`;
    const tree = await this.lab.mix('head', new Map([[path, written]]));
    return this.lab.run({
      purpose: `a mutant of ${path}`,
      tree,
      suites,
      only: files?.map((file) => ({ file })),
      timeoutMs,
    });
  }

  #verdictOn(results: Results, control: Results, { language }: Syntax): Verdict {
    const unloaded = results.loadFailures.find(({ file }) => !control.loadFailureIn(file));
    const failedSteps = (of: Results): string[] => of.runs.flatMap((run) => run.failedSteps.map(({ kind }) => kind));
    const isCompiled = language.name !== 'javascript' && language.name !== 'python';
    const isUnbuilt = failedSteps(results).includes('build') && !failedSteps(control).includes('build');
    if (isUnbuilt || (isCompiled && unloaded?.kind === 'compile')) return { status: 'no_compile' };

    const failed = results
      .with('failed')
      .map(testId)
      .find((id) => !this.ignored.has(id));
    const [broken] = results.broken;
    if (broken) return { status: broken.outcome === 'timed_out' ? 'timed_out' : 'crashed', by: broken.suite.command };
    const silent = results.runs.find(
      ({ outcome, exitCode }, index) =>
        outcome === 'no_results' && exitCode !== 0 && control.runs[index]?.exitCode === 0,
    );
    const by = [failed, unloaded?.file, silent?.suite.command].find((one) => one && !this.ignored.has(one));
    if (by) return { status: 'killed', by };
    return control.loadFailures[0] ? notLoading(control.loadFailures[0].file) : { status: 'survived' };
  }
}
