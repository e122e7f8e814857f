import { isCheckpoint } from '../checks/plan-structure.ts';
import { planWaves } from '../checks/waves.ts';
import { padPhaseId } from '../phase-id.ts';
import { parsePlan } from '../plan/plan.ts';
import { need } from '../read.ts';
import type { Planning } from './planning.ts';
import { livePlans } from './progress.ts';

export interface PlanIndex {
  phase: string;
  plans: {
    id: string;
    wave: number;
    autonomous: boolean;
    objective: string | null;
    depends_on: string[];
    files_modified: string[];
    task_count: number;
    has_summary: boolean;
  }[];
  waves: Record<number, string[]>;
  incomplete: string[];
  has_checkpoints: boolean;
}

/** A phase's plans by wave. Throws if one cannot be read. */
export function indexPlans(planning: Planning, name: string): PlanIndex {
  const phase = planning.listing(name);
  const live = livePlans(phase);
  const read = live.map(({ file }) => need(planning.read(file, parsePlan)));
  const plans = [...planWaves(phase.id, read)].map(([plan, wave], index) => ({
    id: plan.id,
    wave,
    autonomous: plan.autonomous,
    objective: plan.objective ?? null,
    depends_on: plan.dependsOn,
    files_modified: plan.filesModified,
    task_count: plan.tasks.length,
    has_summary: live[index]?.summary !== undefined,
  }));
  const waves: Record<number, string[]> = {};
  for (const { id, wave } of plans) waves[wave] = [...(waves[wave] ?? []), id];
  return {
    phase: padPhaseId(phase.id),
    plans,
    waves,
    incomplete: plans.filter(({ has_summary }) => !has_summary).map(({ id }) => id),
    has_checkpoints: read.some(({ autonomous, tasks }) => !autonomous || tasks.some(isCheckpoint)),
  };
}
