import { phaseOfDirectory } from '@pan/planning';
import { changedBetween, Repo } from '@pan/repo';
import { filesPlanned, livePlansOf } from '../live-plans.ts';
import type { Project } from '../open.ts';
import type { Trial } from './trial.ts';

export interface Comparison extends Trial {
  /** Whether the report has been written. */
  ok: boolean;
  /** The files that the trial changed, committed or not, against those that the phase's plans name. */
  in_both: string[];
  only_in_trial: string[];
  only_in_plans: string[];
}

export async function compareTrial(project: Project, trial: Trial): Promise<Comparison> {
  const { planning, repo } = project;
  const base = await repo.mergeBase('HEAD', trial.branch);
  const committed = base ? await changedBetween(repo, base, trial.branch) : [];
  const uncommitted = await (await Repo.open(trial.worktree)).uncommitted();
  const tried = new Set([...committed, ...uncommitted].filter(project.isCode).map((path) => project.fromRepo(path)));
  const phase = planning.findPhase(phaseOfDirectory(trial.name) ?? '');
  const planned = new Set(phase ? livePlansOf(planning.phase(phase.id)).flatMap(filesPlanned) : []);
  return {
    ok: planning.disk.exists(trial.report),
    ...trial,
    in_both: [...tried].filter((path) => planned.has(path)).sort(),
    only_in_trial: [...tried].filter((path) => !planned.has(path)).sort(),
    only_in_plans: [...planned].filter((path) => !tried.has(path)).sort(),
  };
}
