import type { Autonomy } from '@pan/adapters';
import type { Launcher } from '@pan/adapters/session';
import type { CheckEvent } from '@pan/gates';
import type { Config } from '@pan/planning';
import { PanError, wholeNumber } from '@pan/store';
import type { Clock } from './clock.ts';
import type { Limits } from './decide/decision.ts';
import type { PhaseOptions } from './phases/observe.ts';
import type { RunEvent } from './record/events.ts';
import type { SourceOfWork } from './source.ts';

/** What goes on the record, and beside it the gate's progress and what the host will leave out. */
export type LoopEvent = RunEvent | { type: 'check'; event: CheckEvent } | { type: 'caution'; message: string };

export interface AutodevOptions extends PhaseOptions {
  host: Launcher;
  /** By default, the roadmap's open phases. */
  source?: SourceOfWork;
  /** The branch to work on. By default, one that is named after the commit that it starts from. */
  branch?: string;
  autonomy?: Exclude<Autonomy, 'read-only'> | undefined;
  maxUsd?: number | undefined;
  maxUsdDay?: number | undefined;
  maxUnits?: number | undefined;
  maxHours?: number | undefined;
  unitTimeoutMs?: number | undefined;
  /** The host's environment. By default, this process's. */
  env?: NodeJS.ProcessEnv;
  clock?: Clock;
  signal?: AbortSignal;
  onEvent?: (event: LoopEvent) => void;
}

const DEFAULTS = { usd: 50, usdDay: 200, units: 200, hours: 12, unitSeconds: 3600 };
const LONGEST_HOURS = 24 * 365;

export function limitsOf(options: AutodevOptions, { budget }: Config): Limits {
  const [run, day] = [options.maxUsd ?? budget.max_usd_run, options.maxUsdDay ?? budget.max_usd_day];
  const limits = {
    max_usd: run ?? DEFAULTS.usd,
    // A default must not undercut the cap that a person chose.
    max_usd_day: day ?? Math.max(DEFAULTS.usdDay, run ?? 0),
    max_units: options.maxUnits ?? DEFAULTS.units,
    max_hours: Math.min(options.maxHours ?? DEFAULTS.hours, LONGEST_HOURS),
    unit_timeout: options.unitTimeoutMs === undefined ? DEFAULTS.unitSeconds : options.unitTimeoutMs / 1000,
  };
  const { max_units, ...amounts } = limits;
  const counts = { '--max-units': max_units, '--parallel': options.parallel, '--max-rounds': options.maxRounds };
  for (const [flag, value = 1] of Object.entries(counts)) wholeNumber(flag, value, { min: 1 });
  for (const [name, value] of Object.entries(amounts)) {
    if (Number.isFinite(value) && (value > 0 || (value === 0 && name.startsWith('max_usd')))) continue;
    throw new PanError('usage', `--${name.replaceAll('_', '-')} cannot be ${value}.`, {
      fix: 'Give a number above 0.',
    });
  }
  return { ...limits, cap_is_chosen: (run ?? day) !== undefined };
}
