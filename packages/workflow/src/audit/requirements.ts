import { type Phase, type Planning, requirementsOfPhase, sameId } from '@pan/planning';
import { livePlansOf } from '../foresight/planned.ts';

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
  const among = (ids: readonly string[], id: string): boolean => ids.some((other) => sameId(id, other));
  const claims = phases.map((phase) => {
    const built = phase.plans.flatMap(({ plan, summary }) =>
      summary ? [...(plan.value?.requirements ?? []), ...(summary.value?.requirementsCompleted ?? [])] : [],
    );
    const planned = livePlansOf(phase).flatMap(({ requirements }) => requirements);
    return { phase, built, listed: [...requirementsOfPhase(planning, phase), ...planned, ...built] };
  });
  const others = planning.needRoadmap().phases.filter((one) => !phases.some(({ id }) => id === one.id));
  const elsewhere = [
    ...others.flatMap(({ requirements }) => requirements),
    ...traceability.flatMap((row) => (others.some(({ id }) => row.phases.includes(id)) ? row.ids : [])),
  ];

  const defined = items.map(({ id }) => id);
  const undefinedOnes = [...new Set(phases.flatMap((phase) => requirementsOfPhase(planning, phase)))]
    .filter((id) => !among(defined, id))
    .map((id) => ({ id, text: 'Named by the roadmap alone', deferred: false }));

  return [...items, ...undefinedOnes].flatMap(({ id, text, deferred }): AuditedRequirement | [] => {
    const owners = claims.filter(({ listed }) => among(listed, id));
    if (deferred || (owners.length === 0 && among(elsewhere, id))) return [];
    const requirement = { id, text, phases: owners.map(({ phase }) => phase.number) };
    if (owners.length === 0) return { ...requirement, status: 'orphaned' };
    if (!owners.some(({ built }) => among(built, id))) return { ...requirement, status: 'unbuilt' };
    return { ...requirement, status: owners.every(({ phase }) => phase.ticked) ? 'satisfied' : 'partial' };
  });
}
