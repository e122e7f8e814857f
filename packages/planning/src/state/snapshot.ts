import type { Facts } from '../init/project.ts';
import { findHeading, linesUnder, outline } from '../text/outline.ts';
import { itemsIn } from '../text/syntax.ts';
import type { PhaseListing } from '../tree/listing.ts';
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
    locked_decisions: phases.flatMap((phase) => lockedIn(planning, phase)),
    blockers: state?.blockers ?? [],
    paused_at: state?.pausedAt ?? null,
    stopped_at: stoppedAt,
    session: { last_date: lastDate, stopped_at: stoppedAt, resume_file: resumeFile },
  };
}

/** What the user settled for a phase before it was planned. */
function lockedIn(planning: Planning, { number, notes: { context } }: PhaseListing): string[] {
  const decisions = context === undefined ? undefined : planning.read(context, parseLocked).value;
  return (decisions ?? []).map((text) => `Phase ${number}: ${text}`);
}

function parseLocked(text: string, file: string): string[] {
  const lines = outline(text, file);
  const heading = findHeading(lines, /^(locked |implementation )?decisions/i);
  const items = heading ? itemsIn(linesUnder(lines, heading)) : [];
  return items.filter((item) => item.indent === 0 && !/^none\.?$/i.test(item.text)).map((item) => item.text);
}
