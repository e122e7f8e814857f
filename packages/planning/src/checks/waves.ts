import { posix } from 'node:path';
import type { Plan } from '../plan/plan.ts';
import { resolveDependency } from './dependencies.ts';
import { error, type Problem, warning } from './problem.ts';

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

export function waveOrder(parents: ReadonlyMap<Plan, readonly Plan[]>): Problem[] {
  const first = Math.min(1, ...[...parents.keys()].map(({ wave }) => wave ?? 1));
  return [...parents].flatMap(([{ id, file, wave, keyLines, gapClosure }, all]) => {
    if (wave === undefined) return [];
    const needed = all.filter((parent) => parent.gapClosure || !gapClosure);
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
    if (wave <= Math.max(earliest, 1) || gapClosure) return [];
    return [
      warning('wave_late', {
        message: `Plan ${id} is in wave ${wave}, but its dependencies allow wave ${earliest}.`,
        fix: 'List what it waits for under depends_on, or lower its wave.',
        ...at,
      }),
    ];
  });
}

export function overlaps(
  plans: readonly Plan[],
  waveOf: ReadonlyMap<Plan, number>,
  before: (a: Plan, b: Plan) => boolean,
): Problem[] {
  const touched = new Map(
    plans.map((plan) => [plan, [...plan.filesModified, ...plan.filesDeleted].map((path) => posix.normalize(path))]),
  );
  return plans.flatMap((plan, index) =>
    plans.slice(0, index).flatMap((other) => {
      const together = waveOf.get(plan) === waveOf.get(other) && plan.gapClosure === other.gapClosure;
      if (!together || before(plan, other) || before(other, plan)) return [];
      const shared = sharedPaths(touched.get(plan) ?? [], touched.get(other) ?? []);
      if (shared.length === 0) return [];
      return [
        error('wave_overlap', {
          message: `Plans ${other.id} and ${plan.id} are both in wave ${waveOf.get(plan)} and both change ${shared.join(', ')}.`,
          fix: `Add ${other.id} to the depends_on of ${plan.id} and move it to a later wave, or give the file to one plan.`,
          file: plan.file,
          line: plan.keyLines.files_modified,
        }),
      ];
    }),
  );
}

/** Paths that both lists hold, or that lie in a folder which the other lists. */
function sharedPaths(ours: readonly string[], theirs: readonly string[]): string[] {
  const within = (paths: readonly string[], others: readonly string[]): string[] =>
    paths.filter((path) =>
      others.some((other) => path === other || path.startsWith(other.replace(/\/?(\*\*)?$/, '/'))),
    );
  return [...new Set([...within(ours, theirs), ...within(theirs, ours)])];
}
