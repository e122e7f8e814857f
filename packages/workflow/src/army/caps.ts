import type { Reason } from '@pan/gates';
import type { Phase, Planning } from '@pan/planning';
import { isAborted, type Spawn } from './trace.ts';

const MOST_SPAWNS = 12;
const POINTS_PER_TASK = 2;
const POINTS: Record<string, number | undefined> = { 'pan-executor': 4, 'pan-planner': 4, 'pan-roadmapper': 4 };
const OTHERS_POINTS = 2;

/** What is used and what is allowed, for one phase. */
export interface Allowance {
  spawns: { used: number; cap: number };
  points: { used: number; cap: number };
}

/** Phase numbers recur, so the count of shipped phases tells one milestone's from another's. */
export function accountOf(planning: Planning, phase: Pick<Phase, 'id'> | undefined): string {
  const shipped = planning.roadmap()?.phases.filter(({ standing }) => standing === 'shipped').length ?? 0;
  return `${shipped}/${phase?.id ?? 'project'}`;
}

export function allowanceOf(planning: Planning, spawns: readonly Spawn[], account: string): Allowance {
  const own = spawns.filter((spawn) => spawn.account === account && !spawn.released);
  return {
    spawns: { used: own.length, cap: MOST_SPAWNS },
    points: { used: own.reduce((sum, { points }) => sum + points, 0), cap: planning.config().budget.default_points },
  };
}

/** An estimate of the work, by its kind and by the size of its plan. No agent has a say in it. */
export function pointsFor(agent: string, plan: Phase['plans'][number] | undefined): number {
  const tasks = agent === 'pan-executor' ? plan?.plan.value?.tasks.length : undefined;
  return tasks ? tasks * POINTS_PER_TASK : (POINTS[agent] ?? OTHERS_POINTS);
}

export function abortOf(planning: Planning): Reason | undefined {
  if (!isAborted(planning)) return undefined;
  return {
    code: 'aborted',
    message: `${planning.folder}/orchestration/abort is there: the work has been stopped.`,
    fix: 'Start nothing more and undo nothing. Report what is done. A person lifts this with `pan conductor reset`.',
  };
}

export function capPassedBy(cost: number, { spawns, points }: Allowance, what: string): Reason | undefined {
  const fix = 'Wait for the agents that are at work, then report what is left undone. A person can reset the caps.';
  if (spawns.used >= spawns.cap)
    return { code: 'spawn_cap', message: `All ${spawns.cap} spawns for ${what} are used.`, fix };
  const left = Math.max(0, points.cap - points.used);
  if (cost <= left) return undefined;
  return {
    code: 'points_cap',
    message: `This takes ${cost} points, and ${what} has ${left} of ${points.cap} left.`,
    fix,
  };
}
