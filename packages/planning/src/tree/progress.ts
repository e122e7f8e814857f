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
  const sum = (count: (phase: PhaseListing) => number): number =>
    phases.reduce((total, phase) => total + count(phase), 0);
  const completedPhases = sum(({ ticked }) => Number(ticked));
  const built = sum((phase) => (phase.ticked ? 1 : builtPlans(phase).length / (livePlans(phase).length || 1)));
  const percent = phases.length === 0 ? 0 : Math.round((100 * built) / phases.length);
  return {
    totalPhases: phases.length,
    completedPhases,
    lastPhase: Math.max(0, ...phases.map(({ id }) => Number.parseInt(id, 10))),
    totalPlans: sum((phase) => livePlans(phase).length),
    completedPlans: sum((phase) => builtPlans(phase).length),
    percent: completedPhases < phases.length ? Math.min(percent, 99) : percent,
  };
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
