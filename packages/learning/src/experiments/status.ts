import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RecordedRun, Unit } from '@pan/autodev';
import { attempt, Planning } from '@pan/planning';
import { readableRuns } from '../insight/from-runs.ts';
import { type Experiment, FILES, isRunning, objectIn } from './experiment.ts';
import { pointsOf } from './next.ts';
import type { Outcome, StopReason } from './run.ts';

const RECENT_RUNS = 10;
const PATIENCE_MS = 60_000;
const LOOK_EVERY_MS = 100;

export interface Status extends Experiment {
  /** `stopped` is by a person, or by a kill. */
  status: 'pending' | 'running' | 'done' | 'failed' | 'stopped' | 'archived';
  stop_reason: StopReason | null;
  message: string | null;
  points: number;
  cost_usd: number;
  phases: { complete: number; total: number };
  /** The steps under way. */
  doing: Pick<Unit, 'phase' | 'step' | 'plan' | 'started_at'>[];
  units: Unit[];
}

/** From the blackbox, the roadmap and the loop's claim. */
export async function statusOf(experiment: Experiment): Promise<Status> {
  const planning = Planning.open(experiment.path);
  const runs = await readableRuns(planning.dir, RECENT_RUNS);
  // Starting a finished experiment again can leave a run in which nothing was done.
  const run = runs.findLast(({ units, stopped }) => units.length > 0 || !stopped) ?? runs.at(-1);
  const running = await isRunning(experiment);
  const outcome = running ? undefined : outcomeOf(experiment, run);
  const { units = [], events = [] } = run ?? {};
  const phases = attempt('roadmap', () => planning.phases()).value ?? [];
  const open = events.flatMap((event) =>
    event.type === 'unit-started' && running && !units.some(({ id }) => id === event.id) ? event : [],
  );
  return {
    ...experiment,
    budget: outcome?.budget ?? experiment.budget,
    status: experiment.name !== experiment.slug ? 'archived' : running ? 'running' : standing(run, outcome),
    stop_reason: outcome?.stop_reason ?? null,
    message: outcome?.message ?? null,
    points: pointsOf(units),
    cost_usd: Number(units.reduce((sum, { cost_usd = 0 }) => sum + cost_usd, 0).toFixed(6)),
    phases: { complete: phases.filter(({ ticked }) => ticked).length, total: phases.length },
    doing: open.map(({ phase, step, plan, started_at }) => ({ phase, step, plan, started_at })),
    units,
  };
}

/**
 * Leaves the STOP file, at which the loop ends its own host, and waits for that. No process is ever signalled from here,
 * so none can be mistaken for the experiment's.
 */
export async function stopExperiment(experiment: Experiment): Promise<'stopped' | 'not_running' | 'stopping'> {
  if (!(await isRunning(experiment))) return 'not_running';
  const file = join(experiment.path, FILES.stop);
  rmSync(file, { force: true });
  writeFileSync(file, '', { flag: 'wx' });
  for (const deadline = Date.now() + PATIENCE_MS; await isRunning(experiment); await sleep(LOOK_EVERY_MS)) {
    if (Date.now() > deadline) return 'stopping';
  }
  rmSync(file, { force: true });
  return 'stopped';
}

/** One that is older than the run's last start is not about it. */
function outcomeOf({ path }: Experiment, run: RecordedRun | undefined): Partial<Outcome> | undefined {
  const outcome: Partial<Outcome> = objectIn(join(path, FILES.outcome));
  return outcome.stop_reason && (outcome.ended_at ?? '') >= (run?.started.at ?? '') ? outcome : undefined;
}

function standing(run: RecordedRun | undefined, outcome: Partial<Outcome> | undefined): Status['status'] {
  if (!outcome) return run ? 'stopped' : 'pending';
  if (outcome.stop_reason === 'manual_stop') return 'stopped';
  return outcome.stop_reason === 'success' ? 'done' : 'failed';
}
