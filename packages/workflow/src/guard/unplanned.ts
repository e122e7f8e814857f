import { join } from 'node:path';
import { coversPath } from '@pan/gates';
import { openQuickTask, type PhaseListing, type Plan, Planning, parsePlan } from '@pan/planning';
import type { Traced } from '@pan/planning/cache';
import type { Location } from '@pan/planning/locate';

/** A test that has to stay as the phase's base has it. */
export interface KeptTest {
  file: string;
  original: string;
}

/** A kept answer is checked against all that was read for it, so it rests on the first open phases alone. */
const AT_HAND = 2;

export function tracePlannedFiles(where: Location): Promise<Traced<string[]>> {
  const planning = open(where);
  return planning.disk.trace(() => filesAtHand(planning));
}

/** The answer lapses with a change to the plans at hand, and with any commit, checkout or start of a phase. */
export async function traceKeptTests(tests: string[], where: Location): Promise<Traced<KeptTest[]>> {
  const { openHistory } = await import('./history.ts');
  const [planning, traced] = [open(where), open(where)];
  return traced.disk.trace(async () => {
    filesAtHand(traced);
    filesOfQuickTask(traced);
    const history = await openHistory(planning);
    const { gitDir, commonDir } = history.repo;
    for (const folder of [gitDir, join(commonDir, 'refs/pan/phases'), join(commonDir, 'reftable')])
      traced.disk.exists(folder);

    const { active, later } = plannedPhases(planning);
    const unlisted = unlistedIn(planning, active, tests);
    let kept = active[0] && unlisted.length > 0 ? await history.atBase(active[0], unlisted) : [];
    for (const phase of later) {
      const rest = kept.filter(({ file }) => !lists(planning, phase, file));
      if (rest.length < kept.length && (await history.wasStarted(phase))) kept = rest;
    }
    return kept;
  });
}

/** The tests that no plan in progress lists. None if there is no such plan. */
export function unlistedTests(tests: string[], where: Location): string[] {
  const planning = open(where);
  return unlistedIn(planning, plannedPhases(planning).active, tests);
}

function unlistedIn(planning: Planning, active: PhaseListing[], tests: string[]): string[] {
  const quick = filesOfQuickTask(planning);
  const isListed = (test: string): boolean => quick.includes(test) || active.some((one) => lists(planning, one, test));
  return active.length === 0 ? [] : tests.filter((test) => !isListed(test));
}

function filesAtHand(planning: Planning): string[] {
  const planFiles = plannedPhases(planning, AT_HAND).active.flatMap((phase) => phase.planFiles);
  return planFiles.flatMap(({ file }) => filesIn(planning, file) ?? []);
}

/** The executor may be on a quick task, whatever phase is open. */
function filesOfQuickTask(planning: Planning): string[] {
  const task = openQuickTask(planning);
  return (task && filesIn(planning, task.plan)) ?? [];
}

function open({ root, dir }: Location): Planning {
  return Planning.open(root, { planningDir: dir, cache: true });
}

/** A host does not say which phase its agent is on: it is one that is due, or has been built and may need mending. */
function plannedPhases(planning: Planning, limit?: number): { active: PhaseListing[]; later: PhaseListing[] } {
  const roadmap = planning.roadmap();
  const unticked = roadmap?.phases.filter(({ standing, ticked }) => standing === 'open' && !ticked) ?? [];
  const phases = planning.phases(roadmap && { ...roadmap, phases: unticked.slice(0, limit) });
  const planned = phases.filter(({ planFiles }) => planFiles.length > 0);
  const due = planned.find(({ planFiles }) => planFiles.some(({ summary, superseded }) => !summary && !superseded));
  const isActive = (phase: PhaseListing): boolean => phase === due || phase.planFiles.some(({ summary }) => summary);
  return { active: planned.filter(isActive), later: planned.filter((phase) => !isActive(phase)) };
}

/** A plan that cannot be read may list anything. */
function lists(planning: Planning, { planFiles }: PhaseListing, test: string): boolean {
  return planFiles.some(({ file }) => filesIn(planning, file)?.some((named) => coversPath(named, test)) ?? true);
}

function filesIn(planning: Planning, planFile: string): string[] | undefined {
  const plan = planning.read(planFile, parsePlan).value;
  return plan && filesOf(plan);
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
