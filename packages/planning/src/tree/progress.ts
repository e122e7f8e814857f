import type { PlanProgress } from '../roadmap/progress.ts';
import type { PhaseListing } from './listing.ts';

export interface Progress {
  totalPhases: number;
  completedPhases: number;
  /** The highest whole phase number, as in "Phase 6 of 8". */
  lastPhase: number;
  totalPlans: number;
  completedPlans: number;
  /** Each phase weighs the same, planned or not. It is 100 only when every phase is ticked. */
  percent: number;
}

export function measureProgress(phases: readonly PhaseListing[]): Progress {
  const progress = { totalPhases: phases.length, completedPhases: 0, lastPhase: 0, totalPlans: 0, completedPlans: 0 };
  let done = 0;
  for (const phase of phases) {
    const live = livePlans(phase).length;
    const built = builtPlans(phase).length;
    progress.completedPhases += Number(phase.ticked);
    progress.lastPhase = Math.max(progress.lastPhase, Number.parseInt(phase.id, 10));
    progress.totalPlans += live;
    progress.completedPlans += built;
    done += phase.ticked ? 1 : built / (live || 1);
  }
  const percent = Math.round((100 * done) / (phases.length || 1));
  return { ...progress, percent: progress.completedPhases < phases.length ? Math.min(percent, 99) : percent };
}

export function livePlans({ planFiles }: Pick<PhaseListing, 'planFiles'>): PhaseListing['planFiles'] {
  return planFiles.filter(({ superseded }) => !superseded);
}

export function builtPlans({ planFiles }: Pick<PhaseListing, 'planFiles'>): PhaseListing['planFiles'] {
  return planFiles.filter(({ summary }) => summary !== undefined);
}

export function planProgress(phase: PhaseListing): PlanProgress {
  return { done: builtPlans(phase).map(({ id }) => id), total: livePlans(phase).length };
}
