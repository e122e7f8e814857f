import type { PlanSet } from '../checks/plan-set.ts';
import { requirementsOfPhase } from '../requirements/of-phase.ts';
import type { Phase, Planning } from './planning.ts';
import { builtPlans } from './progress.ts';

/** What `checkPlanSet` needs, from the tree. Plans that cannot be read are left out: the caller reports those. */
export function planSetOf(planning: Planning, phase: Phase): PlanSet {
  const roadmap = planning.roadmap();
  const open = new Map(
    [...planning.phases(roadmap), phase].map(({ entry, planFiles }) => [entry?.line, planFiles.map(({ id }) => id)]),
  );
  return {
    phaseId: phase.id,
    plans: phase.plans.flatMap(({ plan }) => plan.value ?? []),
    built: builtPlans(phase).map(({ id }) => id),
    requirements: requirementsOfPhase(planning, phase),
    listedAt: { file: roadmap?.file ?? planning.folder, line: phase.entry?.line },
    phases: roadmap?.phases.map((entry) => ({ id: entry.id, planIds: open.get(entry.line) ?? [] })),
  };
}
