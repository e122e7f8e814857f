import type { Autonomy } from '@pan/adapters';
import type { Launcher } from '@pan/adapters/session';
import type { Config } from '@pan/planning';
import { timeOn } from '../clock.ts';
import type { Job, Limits } from '../decide/decision.ts';
import type { Recorder } from '../record/recorder.ts';
import type { Unit, UnitStart } from '../record/unit.ts';
import type { Site, Source, SourceOfWork, StepOutcome } from '../source.ts';
import type { Purse } from './purse.ts';

/** What one start of the loop works with. All that is policy was read before any agent ran. */
export interface Engine extends Site {
  work: SourceOfWork;
  source: Source;
  recorder: Recorder;
  purse: Purse;
  config: Config;
  limits: Limits;
  host: Launcher;
  hostVersion: string | undefined;
  autonomy: Autonomy;
  /** The default branch. */
  trunk: string | undefined;
}

/** Numbers the jobs of a round. */
export function unitsFor({ recorder, clock }: Engine, jobs: readonly Job[]): Omit<UnitStart, 'start_commit'>[] {
  const earlier = recorder.started;
  const round = Math.max(0, ...earlier.map(({ id }) => id)) + 1;
  return jobs.map(({ phase, step, plan, branch }, index) => {
    const attempt =
      earlier.filter((unit) => unit.phase === phase && unit.step === step && unit.plan === plan).length + 1;
    return { id: round + index, round, phase, step, plan, branch, attempt, started_at: timeOn(clock) };
  });
}

export function finishUnit(
  { recorder, clock }: Pick<Engine, 'recorder' | 'clock'>,
  unit: Omit<Unit, 'ended_at'>,
  report?: StepOutcome['report'],
): void {
  recorder.add({ type: 'unit-finished', unit: { ...unit, ended_at: timeOn(clock) }, report });
}
