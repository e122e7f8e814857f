import { type Problem, warning } from '../checks/problem.ts';
import type { Plan } from '../plan/plan.ts';
import type { PhaseListing } from '../tree/listing.ts';
import { manifestsIn } from '../tree/manifests.ts';
import type { Planning } from '../tree/planning.ts';
import { sameId } from './ids.ts';
import { requirementsOfPhase } from './of-phase.ts';

const QUANTIFIED =
  /\b(any|every|always|never|regardless|round[- ]trip|at (?:most|least)|between \S+ and|(?:more|less|fewer|greater|longer|shorter) than)\b/i;
const LIBRARY = /\b(fast-check|hypothesis|jqwik|proptest|quickcheck|pgregory\.net\/rapid|gopter)\b/;

export interface Quantified {
  /** Such as `CART-01.2`. */
  id: string;
  text: string;
}

/** The criteria of a phase that speak of a whole range of inputs, which a few examples cannot show. */
export function quantifiedCriteria(planning: Planning, phase: PhaseListing): Quantified[] {
  const ids = requirementsOfPhase(planning, phase);
  return (planning.requirements()?.items ?? [])
    .filter((item) => ids.some((id) => sameId(id, item.id)))
    .flatMap(({ id, criteria }) => criteria.map(({ text }, index) => ({ id: `${id}.${index + 1}`, text })))
    .filter(({ text }) => QUANTIFIED.test(text));
}

/** The property-test library that the project depends on already. */
export function propertyLibrary({ disk }: Planning): string | undefined {
  return manifestsIn(disk)
    .map((name) => LIBRARY.exec(disk.bytes(name).toString())?.[1])
    .find(Boolean);
}

/** Such a criterion has a task that tests it as a property. The wording alone is a weak sign, so this only warns. */
export function checkProperties(criteria: readonly Quantified[], plans: readonly Plan[]): Problem[] {
  return criteria.flatMap(({ id }) => {
    const own = plans.filter(({ requirements }) =>
      requirements.some((other) => sameId(other, id.replace(/\.\d+$/, ''))),
    );
    const tasks = own.flatMap((plan) => plan.tasks);
    if (!own[0] || tasks.some(({ name, action }) => /propert(y|ies)|postcondition/i.test(`${name} ${action}`)))
      return [];
    return warning('property_missing', {
      message: `${id} holds for a range of inputs, and no task tests it as a property.`,
      fix: 'Have a task state the property and the inputs to generate, unless a few examples cover the range.',
      file: own[0].file,
    });
  });
}
