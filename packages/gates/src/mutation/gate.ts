import type { Gate, GateContext } from '../gate.ts';
import { Permits } from '../permits.ts';
import { assembleReport, notApplicable, type Outcome, type Report } from '../report.ts';
import { mutate } from './mutate.ts';
import { type MutationMode, outcomeOfRun, unmutated } from './outcome.ts';
import { DEFAULT_BUDGET_MS, type MutationOptions, type MutationRun } from './run.ts';
import { targetsOf } from './targets.ts';

export interface MutationGateOptions extends MutationOptions {
  /** `gate` by default. */
  mode?: MutationMode;
  /** The outcome of the tests, where they are judged too. Mutants say nothing about a suite that is refused anyway. */
  tests?(context: GateContext): Promise<Outcome>;
  /** The ids of mutants that a person has disposed of earlier. */
  dismissed?: ReadonlySet<string>;
  onRun?(run: MutationRun): void;
}

/** Shows that the tests would notice small faults in the changed lines. */
export function mutation({ mode = 'gate', tests, dismissed, onRun, ...options }: MutationGateOptions = {}): Gate {
  return {
    name: 'mutation',
    async run(context) {
      const { lab, permits, change } = context;
      if (lab.policy.noTests) return notApplicable("The project's configuration says that it has no tests.");
      if (tests && (await targetsOf(change)).sites.length > 0) {
        if ((await tests(context)).reasons?.length)
          return { fact: { status: 'not_checked', reason: 'The tests come first.' } };
        const suiteMs = (await lab.head()).results.runs.reduce((sum, run) => sum + run.durationMs, 0);
        if (mode === 'report' && suiteMs > (options.budgetMs ?? DEFAULT_BUDGET_MS))
          return unmutated(
            mode,
            'The suite alone takes longer than the budget for mutants.',
            'Run `pan verify mutate`, or raise workflow.mutation_budget.',
          );
      }
      // A survivor that blocks is worth a new process.
      const run = await mutate(context, { confirm: mode === 'gate', ...options });
      const accepted = acceptedIn(run, permits, dismissed);
      onRun?.({ ...run, terms: { mode, accepted } });
      return outcomeOfRun(run, mode, new Set(accepted));
    },
  };
}

/** The report on a run that is over, such as merged shards. By default it is judged in the mode that it ran in. */
export function judgeRun(run: MutationRun, mode = run.terms?.mode ?? 'gate', accept: readonly string[] = []): Report {
  const accepted = acceptedIn(run, new Permits(undefined, accept), new Set(run.terms?.accepted));
  return assembleReport(run.base ?? undefined, [['mutation', outcomeOfRun(run, mode, new Set(accepted))]]);
}

function acceptedIn({ mutants, unread = [] }: MutationRun, permits: Permits, earlier?: ReadonlySet<string>): string[] {
  return [
    ...mutants
      .filter(({ id, file }) => earlier?.has(id) || permits.accepts({ file, titles: [id] }))
      .map(({ id }) => id),
    ...unread.map(({ file }) => file).filter((file) => earlier?.has(file) || permits.accepts(file)),
  ].sort();
}
