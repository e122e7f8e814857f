import { measureProgress, type PhaseListing, type Planning, padPhaseId } from '@pan/planning';
import { nextStep, type Step } from './router.ts';
import { standingNow } from './standing-now.ts';

export interface Status {
  milestone_version: string | null;
  milestone_name: string | null;
  phases: {
    number: string;
    name: string;
    plans: number;
    summaries: number;
    status: 'Pending' | 'Planned' | 'In Progress' | 'Complete';
  }[];
  total_plans: number;
  total_summaries: number;
  percent: number;
  next: Step;
}

/** The open milestone, counted from its files, and the router's next step. Only the gate's tick makes a phase complete. */
export async function readStatus(planning: Planning): Promise<Status> {
  const counts = await planning.remember('status', () => countsOf(planning));
  return { ...counts, next: nextStep(await standingNow(planning)) };
}

function countsOf(planning: Planning): Omit<Status, 'next'> {
  const roadmap = planning.roadmap();
  const phases = planning.phases(roadmap);
  const { totalPlans, completedPlans, percent } = measureProgress(phases);
  return {
    milestone_version: roadmap?.milestone?.version ?? null,
    milestone_name: roadmap?.milestone?.name ?? null,
    phases: phases.map(rowOf),
    total_plans: totalPlans,
    total_summaries: completedPlans,
    percent,
  };
}

function rowOf(phase: PhaseListing): Status['phases'][number] {
  const { totalPlans: plans, completedPlans: summaries } = measureProgress([phase]);
  const status = phase.ticked ? 'Complete' : summaries > 0 ? 'In Progress' : plans > 0 ? 'Planned' : 'Pending';
  return { number: padPhaseId(phase.id), name: phase.name, plans, summaries, status };
}
