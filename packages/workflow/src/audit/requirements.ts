import { type Phase, type Planning, requirementsOfPhase } from '@pan/planning';
import { livePlansOf } from '../live-plans.ts';

export interface AuditedRequirement {
  id: string;
  text: string;
  phases: string[];
  /** `orphaned`: no phase has it. `unbuilt`: no built plan has it. `partial`: built, but not through the gate. */
  status: 'satisfied' | 'partial' | 'unbuilt' | 'orphaned';
}

/** Sets each requirement's tick against the roadmap, the plans and the summaries. A tick alone satisfies nothing. */
export function auditRequirements(planning: Planning, phases: readonly Phase[]): AuditedRequirement[] {
  const { items = [], traceability = [] } = planning.requirements() ?? {};

  const claims = phases.map((phase) => {
    const built = phase.plans.flatMap(({ plan, summary }) =>
      summary ? [...(plan.value?.requirements ?? []), ...(summary.value?.requirementsCompleted ?? [])] : [],
    );
    const planned = livePlansOf(phase).flatMap(({ requirements }) => requirements);
    return {
      phase,
      built: idSet(built),
      listed: idSet([...requirementsOfPhase(planning, phase), ...planned, ...built]),
    };
  });
  const own = new Set(phases.map(({ id }) => id));
  const others = planning.needRoadmap().phases.filter(({ id }) => !own.has(id));
  const otherIds = new Set(others.map(({ id }) => id));
  const elsewhere = idSet([
    ...others.flatMap(({ requirements }) => requirements),
    ...traceability.flatMap((row) => (row.phases.some((id) => otherIds.has(id)) ? row.ids : [])),
  ]);
  const defined = idSet(items.map(({ id }) => id));
  const undefinedOnes = [...new Set(phases.flatMap((phase) => requirementsOfPhase(planning, phase)))]
    .filter((id) => !defined.has(id))
    .map((id) => ({ id, text: 'Named by the roadmap alone', deferred: false }));

  return [...items, ...undefinedOnes].flatMap(({ id, text, deferred }): AuditedRequirement | [] => {
    const owners = claims.filter(({ listed }) => listed.has(id));
    if (deferred || (owners.length === 0 && elsewhere.has(id))) return [];
    const requirement = { id, text, phases: owners.map(({ phase }) => phase.number) };
    if (owners.length === 0) return { ...requirement, status: 'orphaned' };
    if (!owners.some(({ built }) => built.has(id))) return { ...requirement, status: 'unbuilt' };
    return { ...requirement, status: owners.every(({ phase }) => phase.ticked) ? 'satisfied' : 'partial' };
  });
}

/** Ids are the same in any letter case. */
function idSet(ids: readonly string[]): { has(id: string): boolean } {
  const known = new Set(ids.map((id) => id.toUpperCase()));
  return { has: (id) => known.has(id.toUpperCase()) };
}
