import type { DiskStatus } from '../tree/listing.ts';
import type { Planning } from '../tree/planning.ts';
import { builtPlans, livePlans, measureProgress } from '../tree/progress.ts';
import type { Milestone, RoadmapPhase } from './types.ts';

interface PhaseLine {
  number: string;
  name: string;
  milestone: string | null;
}

interface OpenPhase extends PhaseLine {
  goal: string | null;
  depends_on: string | null;
  plan_count: number;
  summary_count: number;
  has_context: boolean;
  has_research: boolean;
  disk_status: DiskStatus;
  roadmap_complete: boolean;
}

export interface RoadmapAnalysis {
  milestones: Milestone[];
  phases: OpenPhase[];
  shipped: PhaseLine[];
  backlog: PhaseLine[];
  phase_count: number;
  completed_phases: number;
  total_plans: number;
  total_summaries: number;
  progress_percent: number;
  /** The first unticked phase that has plans. */
  current_phase: string | null;
  /** The first unticked phase that has none. */
  next_phase: string | null;
  missing_phase_details: string[] | null;
}

export function analyzeRoadmap(planning: Planning): RoadmapAnalysis {
  const roadmap = planning.needRoadmap();
  const listings = planning.phases(roadmap);
  const progress = measureProgress(listings);
  const phases = listings.map((phase) => ({
    number: phase.number,
    name: phase.name,
    milestone: phase.entry?.milestone ?? null,
    goal: phase.entry?.goal ?? null,
    depends_on: phase.entry?.dependsOn ?? null,
    plan_count: livePlans(phase).length,
    summary_count: builtPlans(phase).length,
    has_context: phase.notes.context !== undefined,
    has_research: phase.notes.research !== undefined,
    disk_status: phase.diskStatus,
    roadmap_complete: phase.ticked,
  }));
  const rest = (standing: RoadmapPhase['standing']): PhaseLine[] =>
    roadmap.phases
      .filter((phase) => phase.standing === standing)
      .map(({ number, name, milestone = null }) => ({ number, name, milestone }));
  const toDo = phases.filter(({ roadmap_complete }) => !roadmap_complete);
  const undescribed = listings.filter(({ entry }) => entry?.places.sections.length === 0).map(({ number }) => number);
  return {
    milestones: roadmap.milestones,
    phases,
    shipped: rest('shipped'),
    backlog: rest('backlog'),
    phase_count: phases.length,
    completed_phases: progress.completedPhases,
    total_plans: progress.totalPlans,
    total_summaries: progress.completedPlans,
    progress_percent: progress.percent,
    current_phase: toDo.find(({ plan_count }) => plan_count > 0)?.number ?? null,
    next_phase: toDo.find(({ plan_count }) => plan_count === 0)?.number ?? null,
    missing_phase_details: undescribed.length > 0 ? undescribed : null,
  };
}
