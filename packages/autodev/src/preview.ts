import type { Project } from '@pan/workflow';
import { asOf } from './as-of.ts';
import { timeOn } from './clock.ts';
import { decide } from './decide/decide.ts';
import type { Decision, Limits } from './decide/decision.ts';
import { termsOf } from './engine/loop.ts';
import { Purse } from './engine/purse.ts';
import { setUp, wantedFirst } from './engine/start.ts';
import { type AutodevOptions, limitsOf } from './options.ts';
import { forecastOfPhase, pendingPlans, widthOf } from './phases/observe.ts';
import { batchesOf } from './phases/schedule.ts';
import { chargeOf } from './record/unit.ts';

export interface Preview {
  dry_run: true;
  branch: string;
  /** The run that would go on, and what counts against its cap so far. */
  resumes: { run: string; spent_usd: number } | null;
  next: Decision;
  /** `batches` are the plans still to build: those in one list side by side. */
  phases: { phase: string; name: string; planned: boolean; batches: string[][] }[];
  limits: Limits;
  forecast_p90?: number | undefined;
  cautions: string[];
}

/** What `runAutodev` would do with the roadmap. It starts no host and writes nothing. */
export async function previewAutodev(project: Project, options: Omit<AutodevOptions, 'source'>): Promise<Preview> {
  const { planning } = project;
  const setup = setUp(project, options, new AbortController().signal);
  const { clock, cautions, allowsWorktrees } = setup;
  const { name, resumed, elsewhere, work, unfinished } = await wantedFirst(setup);
  const [units, purse, limits] = [resumed?.units ?? [], new Purse(planning), limitsOf(options, planning.config())];
  const terms = { ...termsOf({ limits, clock }, resumed?.events ?? []), forecast_p90: await forecastOfPhase(project) };
  const seen = { ...terms, work, now: timeOn(clock), spent_today: await purse.spentToday(units, clock.now()) };

  const width = allowsWorktrees ? widthOf(project, options) : 1;
  return {
    dry_run: true,
    branch: name,
    resumes: resumed ? { run: resumed.id, spent_usd: chargeOf(units) } : null,
    next: decide(setup.work.next, seen, units),
    phases: await asOf(project, elsewhere, async (seen) => phasesAhead(seen, options.until, width)),
    limits,
    forecast_p90: terms.forecast_p90,
    cautions: [...cautions, ...unfinished],
  };
}

function phasesAhead(project: Project, until: string | undefined, width: number): Preview['phases'] {
  const { planning } = project;
  const all = planning.phases();
  const last = until && planning.listing(until).id;
  const wanted = last ? all.slice(0, all.findIndex(({ id }) => id === last) + 1) : all;
  return wanted
    .filter(({ ticked }) => !ticked)
    .map(({ number, name, planFiles }) => ({
      phase: number,
      name,
      planned: planFiles.length > 0,
      batches: batchesOf(pendingPlans(project, planning.phase(number), new Set()), width),
    }));
}
