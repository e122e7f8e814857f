import { resolveDependency } from '../checks/dependencies.ts';
import type { Plan } from '../plan/plan.ts';

/** The wave of each plan: the one that it states, or else the first that its dependencies allow. */
export function planWaves(phaseId: string, plans: readonly Plan[]): Map<Plan, number> {
  const waves = new Map<Plan, number>();
  const waveOf = (plan: Plan): number => {
    if (!waves.has(plan)) {
      // Set first, so that a cycle ends here.
      waves.set(plan, plan.wave ?? 1);
      const needed = plan.dependsOn.map((written) => resolveDependency(written, phaseId, plans, []));
      waves.set(
        plan,
        plan.wave ??
          Math.max(1, ...needed.map((dependency) => (dependency.kind === 'plan' ? waveOf(dependency.plan) + 1 : 1))),
      );
    }
    return waves.get(plan) ?? 1;
  };
  return new Map(plans.map((plan) => [plan, waveOf(plan)]));
}
