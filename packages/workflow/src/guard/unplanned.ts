import { openQuickTask, type Phase, type PhaseListing, type Plan, Planning, parsePlan } from '@pan/planning';
import type { Traced } from '@pan/planning/cache';
import type { Location } from '@pan/planning/locate';
import { type Target, textAfter, textBefore } from './target.ts';

/** The first of `tests` that the change damages without a plan's leave. */
export async function firstUnplanned(tests: string[], target: Target, where: Location): Promise<string | undefined> {
  const planning = open(where);
  const { active, later } = plannedPhases(planning);
  const quick = filesOfQuickTask(planning);
  let unlisted = tests.filter(
    (test) => !quick.includes(test) && !active.some((phase) => lists(phase, test, Object.is)),
  );
  const [first] = active;
  if (!first || unlisted.length === 0) return undefined;

  try {
    const { coversPath, textsAtBase, wasStarted } = await import('./history.ts');
    for (const phase of [...active, ...later.map(({ id }) => planning.phase(id))]) {
      const rest = unlisted.filter((test) => !lists(phase, test, coversPath));
      if (rest.length < unlisted.length && (active.includes(phase) || (await wasStarted(planning, phase))))
        unlisted = rest;
    }
    if (unlisted.length === 0) return undefined;
    const originals = await textsAtBase(planning, first, unlisted);
    return unlisted.find((_, at) => originals[at] !== undefined && !movesBack(target, originals[at]));
  } catch {
    // Only git could have excused the change.
    return unlisted[0];
  }
}

/** The files that the plans at hand name, with all that was read to learn it. */
export function tracePlannedFiles(where: Location): Promise<Traced<string[]>> {
  const planning = open(where);
  return planning.disk.trace(() =>
    plannedPhases(planning).active.flatMap(({ plans }) =>
      plans.flatMap(({ plan }) => (plan.value ? filesOf(plan.value) : [])),
    ),
  );
}

/** The executor may be on a quick task, whatever phase is open. */
function filesOfQuickTask(planning: Planning): string[] {
  const task = openQuickTask(planning);
  const plan = task && planning.read(task.plan, parsePlan).value;
  return plan ? filesOf(plan) : [];
}

function open({ root, dir }: Location): Planning {
  return Planning.open(root, { planningDir: dir, cache: true });
}

/** A host does not say which phase its agent is on: it is one that is due, or has been built and may need mending. */
function plannedPhases(planning: Planning): { active: Phase[]; later: PhaseListing[] } {
  const planned = planning.phases().filter(({ ticked, planFiles }) => !ticked && planFiles.length > 0);
  const due = planned.find(hasUnbuiltPlan);
  const isActive = (phase: PhaseListing): boolean => phase === due || phase.planFiles.some(({ summary }) => summary);
  return {
    active: planned.filter(isActive).map(({ id }) => planning.phase(id)),
    later: planned.filter((phase) => !isActive(phase)),
  };
}

function hasUnbuiltPlan({ planFiles }: PhaseListing): boolean {
  return planFiles.some(({ summary, superseded }) => !summary && !superseded);
}

/** A plan that cannot be read may list anything. */
function lists({ plans }: Phase, test: string, covers: (named: string, path: string) => boolean): boolean {
  return plans.some(({ plan }) => !plan.value || filesOf(plan.value).some((named) => covers(named, test)));
}

function filesOf(plan: Plan): string[] {
  if (plan.superseded) return [];
  const tests = [...plan.changesBehaviour, ...plan.truths.flatMap(({ test }) => test ?? [])];
  return [
    ...plan.filesModified,
    ...plan.filesDeleted,
    ...plan.tasks.flatMap(({ files }) => files),
    ...tests.map((id) => id.replace(/::.*/s, '')),
  ];
}

/** Whether the file ends up nearer to the original. Where the result cannot be told, any altered file may. */
function movesBack(target: Target, original: string): boolean {
  const [now, after] = [distance(textBefore(target), original), textAfter(target)];
  return after === undefined ? now > 0 : distance(after, original) < Math.max(now, 1);
}

/** How many words and signs one text has that the other lacks. */
function distance(one: string, other: string): number {
  const surplus = new Map<string, number>();
  const count = (text: string, by: number): void => {
    for (const token of text.match(/\w+|\S/g) ?? []) surplus.set(token, (surplus.get(token) ?? 0) + by);
  };
  count(one, 1);
  count(other, -1);
  return [...surplus.values()].reduce((sum, extra) => sum + Math.abs(extra), 0);
}
