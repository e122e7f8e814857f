import { posix } from 'node:path';
import type { Plan } from '../plan/plan.ts';
import { sameId } from '../requirements/ids.ts';
import { ancestorsOf, type KnownPhase, resolveDependency } from './dependencies.ts';
import { error, type Problem, warning } from './problem.ts';
import { whyCannotFail } from './verify-command.ts';

export interface PlanSet {
  /** Normalised. */
  phaseId: string;
  plans: readonly Plan[];
  /** The ids that the phase has to deliver. */
  requirements: readonly string[];
  /** Where the roadmap lists them. */
  listedAt: { file: string; line?: number };
  /** All phases in the order of work, for dependencies on other phases. */
  phases?: readonly KnownPhase[];
}

type Parents = ReadonlyMap<Plan, readonly Plan[]>;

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
    ...(tangled.length > 0 ? cycles(tangled, before) : waves(parents)),
    ...overlaps(plans, before),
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

function waves(parents: Parents): Problem[] {
  const first = Math.min(1, ...[...parents.keys()].map(({ wave }) => wave ?? 1));
  return [...parents].flatMap(([{ id, file, wave, keyLines }, needed]) => {
    if (wave === undefined) return [];
    const latest = needed.toSorted((a, b) => (b.wave ?? first) - (a.wave ?? first))[0];
    const earliest = latest ? (latest.wave ?? first) + 1 : first;
    const at = { file, line: keyLines.wave };
    if (latest && wave < earliest) {
      return [
        error('wave_order', {
          message: `Plan ${id} is in wave ${wave}, but it depends on ${latest.id} in wave ${earliest - 1}.`,
          fix: `Set its wave to ${earliest}.`,
          ...at,
        }),
      ];
    }
    if (wave <= Math.max(earliest, 1)) return [];
    return [
      warning('wave_late', {
        message: `Plan ${id} is in wave ${wave}, but its dependencies allow wave ${earliest}.`,
        fix: 'List what it waits for under depends_on, or lower its wave.',
        ...at,
      }),
    ];
  });
}

function overlaps(plans: readonly Plan[], before: (a: Plan, b: Plan) => boolean): Problem[] {
  const touched = new Map(
    plans.map((plan) => [plan, [...plan.filesModified, ...plan.filesDeleted].map((path) => posix.normalize(path))]),
  );
  return plans.flatMap((plan, index) =>
    plans.slice(0, index).flatMap((other) => {
      if ((plan.wave ?? 1) !== (other.wave ?? 1) || before(plan, other) || before(other, plan)) return [];
      const theirs = new Set(touched.get(other));
      const shared = touched.get(plan)?.filter((path) => theirs.has(path)) ?? [];
      if (shared.length === 0) return [];
      return [
        error('wave_overlap', {
          message: `Plans ${other.id} and ${plan.id} are both in wave ${plan.wave ?? 1} and both change ${shared.join(', ')}.`,
          fix: `Add ${other.id} to the depends_on of ${plan.id} and move it to a later wave, or give the file to one plan.`,
          file: plan.file,
          line: plan.keyLines.files_modified,
        }),
      ];
    }),
  );
}

export function toothlessChecks({ id, file, tasks }: Plan): Problem[] {
  return tasks.flatMap(({ verify }, index) => {
    const why = verify?.command && whyCannotFail(verify.command);
    if (!why) return [];
    // The gate runs the tests itself, so this weakens the builder's feedback and not the verdict.
    return [
      warning('verify_cannot_fail', {
        message: `The verify command of task ${index + 1} in plan ${id} cannot fail: ${why}.`,
        fix: 'End the command with the check itself, so that its exit code counts.',
        file,
        line: verify.line,
      }),
    ];
  });
}
