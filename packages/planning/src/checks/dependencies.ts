import { phaseOfDirectory, planNumber } from '../names.ts';
import { canonical, comparePhaseIds, PHASE_ID, padPhaseId } from '../phase-id.ts';
import type { Plan } from '../plan/plan.ts';

export interface KnownPhase {
  id: string;
  /** Called only for a phase that a plan refers to. */
  planIds(): readonly string[];
}

export type Dependency = { kind: 'plan'; plan: Plan } | { kind: 'earlier' | 'later' | 'missing' };

const PLAN_REFERENCE = new RegExp(`^(${PHASE_ID})-(.+)$`, 'i');

/** What an entry of `depends_on` points at: `04-01`, `4-1`, `01`, `04-01-PLAN.md`, or a whole phase. */
export function resolveDependency(
  written: string,
  phaseId: string,
  plans: readonly Plan[],
  phases: readonly KnownPhase[],
): Dependency {
  const reference = written.replace(/^.*\/|^plan[- ]?(?=\d)|(-plan)?(\.md)?$/gi, '');
  const [, prefix, label = reference] = PLAN_REFERENCE.exec(reference) ?? [];
  const target = prefix === undefined ? phaseId : canonical(prefix);
  const planId = `${padPhaseId(target)}-${planNumber(label)}`;
  const plan = plans.find(({ id }) => id === planId) ?? plans.find(({ id }) => id === reference);
  if (plan) return { kind: 'plan', plan };
  // In this phase, that is a plan that cannot be read, which is reported as such.
  if (target === phaseId && phases.some(({ id, planIds }) => id === phaseId && planIds().includes(planId)))
    return { kind: 'earlier' };

  const wholePhase =
    prefix === undefined || !/^\d/.test(label) ? phaseOfDirectory(reference.replace(/^phase\s/i, '')) : undefined;
  // A padded number such as `09` is how plans are written, so it is not taken for phase 9.
  const other = /^0\d+$/.test(reference) ? undefined : (wholePhase ?? target);
  if (other === undefined || other === phaseId) return { kind: 'missing' };
  const [here, there] = [phases.findIndex(({ id }) => id === phaseId), phases.findIndex(({ id }) => id === other)];
  const known = phases[there];
  if (!known) return { kind: comparePhaseIds(other, phaseId) < 0 ? 'earlier' : 'missing' };
  if (here >= 0 ? there > here : comparePhaseIds(other, phaseId) > 0) return { kind: 'later' };
  const planIds = known.planIds();
  // The plans of a shipped phase may have been archived.
  return { kind: wholePhase || planIds.length === 0 || planIds.includes(planId) ? 'earlier' : 'missing' };
}

/** Every plan that must be built before this one. A plan in a cycle is among its own. */
export function ancestorsOf(plan: Plan, parents: ReadonlyMap<Plan, readonly Plan[]>): Set<Plan> {
  const found = new Set(parents.get(plan));
  for (const ancestor of found) for (const parent of parents.get(ancestor) ?? []) found.add(parent);
  return found;
}
