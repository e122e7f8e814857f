import type { Facts } from '../init/project.ts';
import type { Planning } from '../tree/planning.ts';
import { livePlans, measureProgress } from '../tree/progress.ts';

/** What the state file says, with every count taken from the files instead. */
export function stateSnapshot(planning: Planning): Facts {
  const [state, roadmap] = [planning.state(), planning.roadmap()];
  const phases = planning.phases(roadmap);
  const progress = measureProgress(phases);
  const current = phases.find(({ id }) => id === state?.currentPhase);
  const [date, ...activity] = state?.lastActivity?.split(/ [—–-] /) ?? [];
  const described = state?.fields.find(({ name }) => name === 'last activity description')?.value;
  const { lastDate = null, stoppedAt = null, resumeFile = null } = state?.session ?? {};
  return {
    milestone: roadmap?.milestone?.version ?? null,
    milestone_name: roadmap?.milestone?.name ?? null,
    current_phase: state?.currentPhase ?? null,
    current_phase_name: current?.name ?? state?.currentPhaseName ?? null,
    current_plan: state?.currentPlan ?? null,
    total_phases: progress.totalPhases,
    total_plans_in_phase: current ? livePlans(current).length : null,
    status: state?.status ?? null,
    progress_percent: progress.percent,
    progress: {
      total_phases: progress.totalPhases,
      completed_phases: progress.completedPhases,
      total_plans: progress.totalPlans,
      completed_plans: progress.completedPlans,
      percent: progress.percent,
    },
    last_activity: date ?? null,
    last_activity_desc: described ?? (activity.join(' — ') || null),
    decisions: state?.decisions ?? [],
    blockers: state?.blockers ?? [],
    paused_at: state?.pausedAt ?? null,
    stopped_at: stoppedAt,
    session: { last_date: lastDate, stopped_at: stoppedAt, resume_file: resumeFile },
  };
}
