import { isBacklogId } from '../phase-id.ts';
import { parsePlan } from '../plan/plan.ts';
import type { PhaseListing } from '../tree/listing.ts';
import type { Phase, Planning } from '../tree/planning.ts';
import { sameId } from './ids.ts';

/** The ids that the roadmap or the traceability table gives to a phase. */
export function requirementsOfPhase(planning: Planning, phase: PhaseListing): string[] {
  if (phase.entry?.requirements.length) return phase.entry.requirements;
  const rows = planning.requirements()?.traceability ?? [];
  return [...new Set(rows.filter(({ phases }) => phases.includes(phase.id)).flatMap(({ ids }) => ids))];
}

/** The requirements that completing this phase finishes: none that an unbuilt plan or an unfinished phase still lists. */
export function requirementsFinishedBy(planning: Planning, phase: Phase): string[] {
  const listed = (of: Phase, built: boolean): string[] =>
    of.plans.flatMap(({ plan: { value }, summary }) =>
      value && !value.superseded && !!summary === built ? value.requirements : [],
    );
  const others = planning.phases().filter(({ id, ticked }) => id !== phase.id && !ticked);
  const rows = planning.requirements()?.traceability ?? [];
  const ahead = (planning.roadmap()?.phases ?? []).filter(
    ({ id, ticked }) => id !== phase.id && !ticked && !isBacklogId(id),
  );
  const unfinished = new Set(ahead.map(({ id }) => id));
  const pending = [
    ...listed(phase, false),
    ...rows.filter(({ phases }) => phases.some((id) => unfinished.has(id))).flatMap(({ ids }) => ids),
    ...ahead.flatMap(({ requirements }) => requirements),
    ...others.flatMap(({ planFiles }) =>
      planFiles.flatMap(({ file, superseded }) =>
        superseded ? [] : (planning.read(file, parsePlan).value?.requirements ?? []),
      ),
    ),
  ];
  const own = new Set([...requirementsOfPhase(planning, phase), ...listed(phase, true)]);
  return [...own].filter((id) => !pending.some((other) => sameId(id, other)));
}
