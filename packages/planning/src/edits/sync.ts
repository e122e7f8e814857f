import { recordProgress } from '../roadmap/progress.ts';
import { type Position, progressBar, writePosition } from '../state/position.ts';
import { STATE_TEMPLATE } from '../state/template.ts';
import { Draft } from '../text/draft.ts';
import type { PhaseListing } from '../tree/listing.ts';
import type { Planning } from '../tree/planning.ts';
import { builtPlans, livePlans, measureProgress, planProgress } from '../tree/progress.ts';
import { applyEdit, type Decision, type Edited, rewrite, rewriteOrCreate } from './change.ts';
import type { Step } from './steps.ts';

export interface StateProgress {
  updated: boolean;
  percent: number;
  /** Plans. */
  completed: number;
  total: number;
  bar: string;
  current_phase: string | null;
  current_plan: number | null;
  total_plans: number;
  /** The state now names another plan. */
  advanced: boolean;
  /** `last_plan` once every plan of the phase is built. */
  reason?: 'last_plan';
  status: string | null;
}

/** Rewrites the state's position and progress from the files, so that running it twice changes nothing. */
export function syncState(planning: Planning): Promise<Edited<StateProgress>> {
  return applyEdit(planning, () => decideStateSync(planning));
}

export function decideStateSync(planning: Planning): Decision<StateProgress> {
  const phases = planning.phases(planning.needRoadmap());
  const open = phases.filter(({ ticked }) => !ticked);
  const stated = planning.state();
  const current = open.find(({ id }) => id === stated?.currentPhase) ?? open[0];
  const position = phases.length > 0 ? positionAt(current) : {};
  const progress = measureProgress(phases);
  const steps = rewriteOrCreate(planning, 'state', STATE_TEMPLATE, (text, file) =>
    writePosition(text, file, { ...position, progress }),
  );
  return {
    steps,
    result: {
      updated: steps.length > 0,
      percent: progress.percent,
      completed: progress.completedPlans,
      total: progress.totalPlans,
      bar: progressBar(progress.percent),
      current_phase: current?.number ?? null,
      current_plan: position.plan?.current ?? null,
      total_plans: position.plan?.total ?? 0,
      advanced: position.plan?.current !== undefined && position.plan.current !== Number(stated?.currentPlan),
      reason: position.status?.keyword === 'verifying' ? 'last_plan' : undefined,
      status: position.status?.text ?? null,
    },
  };
}

/** Where the files say that work on a phase stands. No phase means that all are complete. */
export function positionAt(phase: PhaseListing | undefined): Omit<Position, 'progress'> {
  if (!phase) return { status: { text: 'Milestone complete', keyword: 'completed' } };
  const [total, built] = [livePlans(phase).length, builtPlans(phase).length];
  const plan = { current: built === 0 ? undefined : Math.min(built + 1, total), total };
  if (total === 0) return { phase, plan, status: { text: 'Ready to plan', keyword: 'planning' } };
  if (built === total) return { phase, plan, status: { text: 'Ready to verify', keyword: 'verifying' } };
  return { phase, plan, status: { text: built === 0 ? 'Ready to execute' : 'In progress', keyword: 'executing' } };
}

/** Writes into the roadmap how many plans of a phase are built. It never marks the phase complete. */
export function updatePlanProgress(
  planning: Planning,
  name: string,
): Promise<Edited<{ updated: boolean; phase: string; plan_count: number; summary_count: number }>> {
  return applyEdit(planning, () => {
    const phase = planning.listing(name);
    const steps = countPlans(planning, [phase]);
    const counts = { plan_count: livePlans(phase).length, summary_count: builtPlans(phase).length };
    return { steps, result: { updated: steps.length > 0, phase: phase.number, ...counts } };
  });
}

export function countPlans(planning: Planning, phases: readonly PhaseListing[]): Step[] {
  return rewrite(planning, 'roadmap', (text) => {
    const draft = new Draft(text);
    for (const phase of phases) {
      if (phase.entry) recordProgress(draft, phase.entry, planProgress(phase), phase.ticked ? 'complete' : 'executed');
    }
    return draft.toString();
  });
}
