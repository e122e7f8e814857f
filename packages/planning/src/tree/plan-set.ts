import type { PlanSet } from '../checks/plan-set.ts';
import { requirementsOfPhase } from '../requirements/of-phase.ts';
import type { RoadmapPhase } from '../roadmap/types.ts';
import type { Phase, Planning } from './planning.ts';
import { builtPlans } from './progress.ts';

/** What `checkPlanSet` needs, from the tree. Plans that cannot be read are left out: the caller reports those. */
export function planSetOf(planning: Planning, phase: Phase): PlanSet {
  const roadmap = planning.roadmap();
  const planIdsOf = ({ id, line, standing }: RoadmapPhase): string[] => {
    const listing = line === phase.entry?.line ? phase : standing === 'open' ? planning.listing(id) : undefined;
    return listing?.planFiles.map((plan) => plan.id) ?? [];
  };
  return {
    phaseId: phase.id,
    plans: phase.plans.flatMap(({ plan }) => plan.value ?? []),
    built: builtPlans(phase).map(({ id }) => id),
    requirements: requirementsOfPhase(planning, phase),
    listedAt: { file: roadmap?.file ?? planning.folder, line: phase.entry?.line },
    phases: roadmap?.phases.map((entry) => ({ id: entry.id, planIds: () => planIdsOf(entry) })),
  };
}
