import { type Decision, type History, nextForPhases, type Unit } from '@pan/autodev';
import { pointsFor } from '@pan/workflow/army';
import { agentOf, IDEA } from '../insight/from-runs.ts';

export const EXPERIMENT = 'experiment';
export const MOST_FAILURES = 3;

export interface ExperimentWork {
  phases: Parameters<typeof nextForPhases>[0];
  /** Points, for all of the run's starts together. */
  budget: number;
  /** When a person last started it. Failures from before have been answered. */
  began: string;
}

/** From the idea to a roadmap and through its phases, while there are points and the failures are not too many. Pure. */
export function nextForExperiment({ phases, budget, began }: ExperimentWork, history: History): Decision {
  const defining = history.all.findLast(({ phase }) => phase === IDEA);
  const isDefined = defining ? defining.delivered : phases.standing.hasPhases;
  const wanted: Decision = isDefined
    ? nextForPhases(phases, history)
    : { do: 'run', jobs: [{ phase: IDEA, step: 'plan' }] };
  if (wanted.do !== 'run') return wanted;

  const failures = lastFailures(history.all, began);
  if (failures.length >= MOST_FAILURES) {
    const last = failures.at(-1);
    const words = last?.reasons?.[0]?.message ?? last?.said ?? '';
    return {
      do: 'stop',
      reason: 'breaker',
      message: `${failures.length} steps have failed in a row. The last: ${words}`,
    };
  }
  // The gate costs nothing, and turns what has been paid for into a result.
  if (pointsOf(wanted.jobs) === 0) return wanted;
  const spent = pointsOf(history.all);
  const jobs = wanted.jobs.filter((_, index) => spent + pointsOf(wanted.jobs.slice(0, index + 1)) <= budget);
  if (jobs.length > 0) return { do: 'run', jobs };
  const message = `${spent} of ${budget} points are spent, which leaves too few for the next session. A higher --budget goes on.`;
  return { do: 'stop', reason: 'max_units', message };
}

/** A session costs its agent's points, as it does under a conductor. The loop's own steps and a rate limit cost none. */
export function pointsOf(units: readonly Pick<Unit, 'phase' | 'step' | 'failure'>[]): number {
  const agents = units.flatMap((unit) => (unit.failure === 'rate_limit' ? [] : (agentOf(unit) ?? [])));
  return agents.reduce((sum, agent) => sum + pointsFor(agent, undefined), 0);
}

/** The failures since the last success. A wait for a rate limit, or a stop, is neither. */
export function lastFailures(units: readonly Unit[], since: string): Unit[] {
  const counted = units.filter(
    ({ started_at, failure }) => started_at >= since && failure !== 'interrupted' && failure !== 'rate_limit',
  );
  return counted.slice(counted.findLastIndex(({ ok, delivered }) => ok && delivered !== false) + 1);
}
