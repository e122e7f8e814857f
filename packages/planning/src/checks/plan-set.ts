import type { Plan } from '../plan/plan.ts';
import { sameId } from '../requirements/ids.ts';
import { ancestorsOf, type KnownPhase, resolveDependency } from './dependencies.ts';
import { error, type Problem } from './problem.ts';
import { toothlessChecks } from './verify-command.ts';
import { overlaps, planWaves, waveOrder } from './waves.ts';

export interface PlanSet {
  /** Normalised. */
  phaseId: string;
  plans: readonly Plan[];
  /** Ids of the plans that have a summary. */
  built?: readonly string[];
  /** The ids that the phase has to deliver. */
  requirements: readonly string[];
  /** Where the roadmap lists them. */
  listedAt: { file: string; line?: number };
  /** All phases in the order of work, for dependencies on other phases. */
  phases?: readonly KnownPhase[];
}

export function checkPlanSet(set: PlanSet): Problem[] {
  const plans = set.plans.filter(({ superseded }) => !superseded);
  const problems: Problem[] = [];
  const parents = new Map<Plan, Plan[]>(plans.map((plan) => [plan, []]));
  for (const plan of plans) {
    for (const written of plan.dependsOn) {
      const dependency = resolveDependency(written, set.phaseId, set.plans, set.phases ?? []);
      if (dependency.kind === 'plan') {
        if (!dependency.plan.superseded) parents.get(plan)?.push(dependency.plan);
      } else if (dependency.kind !== 'earlier') problems.push(badReference(plan, written, dependency.kind));
    }
  }
  const ancestors = new Map(plans.map((plan) => [plan, ancestorsOf(plan, parents)]));
  const before = (a: Plan, b: Plan): boolean => ancestors.get(b)?.has(a) ?? false;
  const tangled = plans.filter((plan) => before(plan, plan));
  return [
    ...uncovered(set, plans),
    ...duplicates(plans),
    ...problems,
    ...(tangled.length > 0 ? cycles(tangled, before) : waveOrder(parents)),
    // Each round of closing gaps starts at wave 1, so such a plan shares a wave only with those that are still to build.
    ...overlaps(
      plans.filter(({ id, gapClosure }) => !(gapClosure && set.built?.includes(id))),
      planWaves(set.phaseId, plans),
      before,
    ),
    ...plans.flatMap(toothlessChecks),
  ];
}

function badReference({ id, file, keyLines }: Plan, written: string, kind: 'later' | 'missing'): Problem {
  const at = { file, line: keyLines.depends_on };
  return kind === 'later'
    ? error('future_dependency', {
        message: `Plan ${id} depends on ${written}, which belongs to a later phase.`,
        fix: 'Move the work that it needs into this phase, or move the plan.',
        ...at,
      })
    : error('missing_dependency', {
        message: `Plan ${id} depends on ${written}, and there is no such plan.`,
        fix: 'Correct the id in depends_on, or remove it.',
        ...at,
      });
}

function uncovered({ requirements, listedAt }: PlanSet, plans: readonly Plan[]): Problem[] {
  const planned = plans.flatMap((plan) => plan.requirements);
  return requirements
    .filter((id) => !planned.some((other) => sameId(id, other)))
    .map((id) =>
      error('requirement_uncovered', {
        message: `Requirement ${id} is in no plan.`,
        fix: `Plan the work and list ${id} under \`requirements\`, or move it to another phase in the roadmap.`,
        ...listedAt,
      }),
    );
}

function duplicates(plans: readonly Plan[]): Problem[] {
  return plans.flatMap((plan) => {
    const first = plans.find(({ id }) => id === plan.id);
    return first === plan
      ? []
      : [
          error('duplicate_plan', {
            message: `${first?.file} is also plan ${plan.id}.`,
            fix: 'Give each plan its own number.',
            file: plan.file,
          }),
        ];
  });
}

function cycles(tangled: readonly Plan[], before: (a: Plan, b: Plan) => boolean): Problem[] {
  return tangled.flatMap((plan) => {
    const ring = tangled.filter((other) => before(plan, other) && before(other, plan));
    if (ring[0] !== plan) return [];
    const message =
      ring.length > 1
        ? `Plans ${ring.map(({ id }) => id).join(', ')} wait for each other.`
        : `Plan ${plan.id} depends on itself.`;
    return [
      error('dependency_cycle', {
        message,
        fix: 'Remove a dependency, or merge the plans.',
        file: plan.file,
        line: plan.keyLines.depends_on,
      }),
    ];
  });
}
