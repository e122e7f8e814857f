import { type JudgeOptions, judge, type Report } from '@pan/gates';
import { Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { configAt, configOf, policyOf } from '../policy.ts';
import { workIn } from '../work.ts';
import { judgePhasesOf } from './phases.ts';
import type { Action } from './request.ts';

export type VerdictOptions = Pick<JudgeOptions, 'accept' | 'signal' | 'onEvent'>;

export interface Verdict extends Report {
  /** The ledger's names for the phases that a merge brings. */
  phases: string[];
}

/** Judges what the target would become, by the target's own policy. Nothing in it comes from the caller or a record. */
export async function judgeResult(
  project: Project,
  action: Action,
  result: string,
  options: VerdictOptions,
): Promise<Verdict> {
  const brought = action.action === 'merge' ? await judgePhasesOf(project, action, options) : undefined;
  const report = await Workbench.use(
    project.repo,
    async (bench) => {
      const target = await bench.tree(action.target_commit);
      const [before, after] = await Promise.all([configAt(project, target), configAt(project, await bench.snapshot())]);
      // Against no base, a test that has been failing for long still holds a release back.
      const base =
        action.action === 'tag'
          ? { commit: undefined, tree: await bench.tree(undefined) }
          : { commit: action.target_commit, tree: target };
      return judge(bench, base, {
        ...options,
        include: await workIn(project, bench, base.tree),
        policy: policyOf(project, configOf(before)),
        newPolicy: policyOf(project, configOf(after)),
        // A rollback is meant to take behaviour and its tests away. What is left has to pass.
        ...(brought ? { intent: brought.intent, gates: brought.gates } : { only: ['tests'] }),
      });
    },
    { head: result },
  );
  return { ...report, phases: brought?.keys ?? [] };
}
