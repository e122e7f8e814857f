import { judge, type Report } from '@pan/gates';
import type { MutationGateOptions, MutationRun } from '@pan/gates/mutation';
import { Workbench } from '@pan/repo';
import { type CheckChangeOptions, judgeChange } from '../check.ts';
import type { Project } from '../open.ts';
import { ledgerKey } from '../phase/marks.ts';
import { type PhaseOptions, readTerms } from '../phase/terms.ts';
import { mutationGate } from './gate.ts';
import { recordSurvivors } from './record.ts';

export type MutationSettings = Pick<MutationGateOptions, 'mode' | 'budgetMs' | 'sample' | 'seed' | 'shard'>;

export interface Mutated {
  report: Report;
  /** Undefined for a project that says it has no tests. */
  run: MutationRun | undefined;
  /** The ids of findings that this opened and closed. */
  findings?: { opened: string[]; fixed: string[] };
}

/** Only the mutation gate, on a change that has no plan. It writes nothing. */
export async function mutateChange(options: CheckChangeOptions, settings: MutationSettings): Promise<Mutated> {
  let run: MutationRun | undefined;
  const onRun = (done: MutationRun): void => {
    run = done;
  };
  const report = await judgeChange(options, (config) => [mutationGate(config, { ...settings, onRun })]);
  return { report, run };
}

/** The same for a phase, whose survivors go on the ledger. A shard records nothing, being one of several at once. */
export function mutatePhase(
  project: Project,
  name: string,
  options: PhaseOptions,
  settings: MutationSettings,
): Promise<Mutated> {
  return Workbench.use(project.repo, async (bench) => {
    const { context, config, judging } = await readTerms(project, bench, name, options);
    let run: MutationRun | undefined;
    const onRun = (done: MutationRun): void => {
      run = done;
    };
    const gates = [mutationGate(config.applied, { ...settings, onRun }, context.ledger)];
    const report = await judge(bench, context.footing.base, { ...judging, gates });
    if (settings.shard) return { report, run };
    return { report, run, findings: await recordSurvivors(project, ledgerKey(context.phase), run) };
  });
}
