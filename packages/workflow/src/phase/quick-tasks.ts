import { fileOf, type JudgeOptions, type PlanIntent } from '@pan/gates';
import { quickTasks } from '@pan/planning';
import { baseOf, readOutset } from '../errands/outset.ts';
import type { PhaseContext } from './context.ts';
import { passingIn } from './late-plans.ts';

/**
 * A quick task that passed its gate while the phase was open is part of the phase's change, and brings what it was
 * permitted. It answers only for old tests that the phase had not broken before it began.
 */
export async function quickTasksWithin(context: PhaseContext, judging: JudgeOptions): Promise<PlanIntent[]> {
  const { project, bench, footing } = context;
  const { base } = footing;
  const intents: PlanIntent[] = [];
  for (const task of quickTasks(project.planning).filter(({ summary }) => !base.tree.has(project.inRepo(summary)))) {
    const outset = await readOutset(project, task.directory);
    if (!outset?.permitted) continue;
    const { permitted, mark } = outset;
    if (base.commit && !(mark.commit && (await project.repo.isAncestor(base.commit, mark.commit)))) continue;
    const old = permitted.changesBehaviour.filter((selector) => base.tree.has(fileOf(selector)));
    const oldFiles = new Map(old.map(fileOf).map((file) => [file, base.tree.entries.get(file)]));
    const tree = await bench.edit((await baseOf(bench, outset)).tree, oldFiles);
    const purpose = `the tests that quick task ${task.number} declares, as things stood when it began`;
    const changesBehaviour = await passingIn(context, { tree, purpose }, old, judging);
    intents.push({ ...permitted, changesBehaviour, isPending: true, truths: [], artifacts: [], keyLinks: [] });
  }
  return intents;
}
