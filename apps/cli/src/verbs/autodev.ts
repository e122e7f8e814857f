import type { AutodevResult, Decision, Job, LoopEvent, Preview, Replay, Unit } from '@pan/autodev';
import { watchRuns } from '../progress.ts';
import { defineVerb, type VerbContext } from '../verb.ts';
import { reasonsText } from './gates/reporting.ts';

const limit = (value: string, summary: string) => ({ type: 'number', value, summary }) as const;

export const autodevRun = defineVerb({
  name: 'autodev run',
  summary: 'Take the open phases from plan to complete, unattended, on a branch',
  flags: {
    host: { type: 'string', value: 'HOST', summary: 'The coding host that does the work', required: true },
    until: { type: 'string', value: 'N', summary: 'Stop once this phase is complete' },
    'dry-run': { type: 'boolean', summary: 'Say what would be done, and do nothing' },
    'max-usd': limit('X', 'What the run may spend, across its restarts (default 50)'),
    'max-usd-day': limit('X', 'What the project may spend in a day (default 200)'),
    'max-units': limit('N', 'How many units may run (default 200)'),
    'max-hours': limit('HOURS', 'Start no session after this long (default 12)'),
    'unit-timeout': limit('SECONDS', 'Stop if one host process runs longer (default 3600)'),
    parallel: limit('N', 'How many plans may be built side by side (default 4)'),
    autonomy: {
      type: 'string',
      value: 'GRADE',
      choices: ['workspace', 'full'],
      summary: "`full` turns off the host's sandbox and permission checks (default workspace)",
    },
    ci: { type: 'boolean', summary: "Push the branch, open a draft pull request, and wait for each phase's checks" },
  },
  personOnly: true,
  async run(input, context): Promise<AutodevResult | Preview> {
    const [{ hostNamed }, { previewAutodev, runAutodev }, { openProject }] = await Promise.all([
      import('@pan/adapters'),
      import('@pan/autodev'),
      import('@pan/workflow'),
    ]);
    const { until, parallel, autonomy, ci, 'unit-timeout': seconds } = input;
    const host = hostNamed(input.host);
    const project = await openProject(context);
    return (input['dry-run'] ? previewAutodev : runAutodev)(project, {
      ...{ host, until, parallel, autonomy, ci },
      maxUsd: input['max-usd'],
      maxUsdDay: input['max-usd-day'],
      maxUnits: input['max-units'],
      maxHours: input['max-hours'],
      unitTimeoutMs: seconds && seconds * 1000,
      env: { ...process.env, PAN_PLANNING_DIR: context.planningDir && project.planning.dir },
      signal: context.signal,
      onEvent: narrator(context),
    });
  },
  holds: (result) => 'dry_run' in result || result.stop_reason === 'complete',
  text(result, { color }) {
    if ('dry_run' in result) return previewText(result);
    const last = result.stop_reason === 'complete' ? undefined : result.units.at(-1);
    return reasonsText({ reasons: last?.reasons }, closing(result), color);
  },
});

export const autodevReplay = defineVerb({
  name: 'autodev replay',
  summary: "Make a run's decisions again from its blackbox, and say whether they are the same",
  args: { run: { summary: 'The id of a run. By default, the latest', arity: 'optional' } },
  readOnly: true,
  async run({ run }, { cwd, planningDir }): Promise<Replay> {
    const [{ readRun, replayRun }, { Planning }] = await Promise.all([import('@pan/autodev'), import('@pan/planning')]);
    return replayRun(await readRun(Planning.open(cwd, { planningDir }).dir, run));
  },
  holds: ({ ok }) => ok,
  text({ ok, run, decisions, damaged }) {
    const lines = decisions.map(({ at, recorded, replayed, same }) => {
      const now = same ? '' : `   differs: the replay says ${decisionText(replayed)}`;
      return `${at.slice(11, 19)}  ${decisionText(recorded)}${now}`;
    });
    const differing = decisions.filter(({ same }) => !same).length;
    const lost = damaged.length > 0 ? ` These lines cannot be read: ${damaged.join(', ')}.` : '';
    const verdict = ok
      ? `All ${decisions.length} decisions are the same.`
      : `${differing} of ${decisions.length} decisions differ.`;
    return [...lines, '', `Run ${run}: ${verdict}${lost}`].join('\n');
  },
});

function narrator(context: VerbContext): (event: LoopEvent) => void {
  const { progress } = context;
  const runs = watchRuns(context);
  return (event) => {
    if (event.type === 'check') runs.onEvent(event.event);
    else if (event.type === 'caution') progress(event.message);
    else if (event.type === 'run-started') progress(`Run ${event.run}, on the branch ${event.branch}`);
    else if (event.type === 'waiting')
      progress(`Waiting until ${new Date(event.until).toLocaleString()}. ${event.why}`);
    else if (event.type === 'unit-started')
      progress(`${jobText(event)}${event.attempt > 1 ? `, attempt ${event.attempt}` : ''}`);
    else if (event.type === 'unit-finished')
      progress(`  ${event.unit.plan ? `Plan ${event.unit.plan}: ` : ''}${outcomeOf(event.unit)}`);
  };
}

function outcomeOf({ step, ok, failure, reasons = [], merges, cost_usd, undone }: Unit): string {
  if (failure === 'interrupted') return 'Cut short.';
  if (merges) return merges.map(({ plan, merged }) => `${plan} ${merged ? 'merged' : 'not merged'}`).join(', ');
  const codes = [...new Set(reasons.map(({ code }) => code))].join(', ');
  if (step === 'gate' || step === 'ci') return ok ? `Passed${codes && `, with ${codes}`}.` : `Refused: ${codes}.`;
  const cost = cost_usd === undefined ? '' : ` $${cost_usd.toFixed(2)}.`;
  return `The session ${ok ? 'ended' : `failed (${failure})`}.${cost}${undone ? ` Undone: ${undone.join('; ')}.` : ''}`;
}

function jobText({ phase, step, plan }: Pick<Job, 'phase' | 'step' | 'plan'>): string {
  return `Phase ${phase}: ${step}${plan ? ` plan ${plan}` : ''}`;
}

function decisionText(decision: Decision): string {
  if (decision.do === 'run') return decision.jobs.map(jobText).join(' | ');
  return decision.do === 'wait' ? `Wait until ${decision.until}` : `Stop (${decision.reason})`;
}

function closing({ stop_reason, message, branch, kept_branches, cost_usd, units }: AutodevResult): string {
  if (!branch) return `Nothing to do. ${message}`;
  const known = units.some((unit) => unit.cost_usd !== undefined) ? `$${cost_usd.toFixed(2)}` : 'no cost known';
  const cost = units.some(({ assumed_usd }) => assumed_usd) ? `${known} (some use has no price or no report)` : known;
  const flaky = units.flatMap(({ failure, reasons = [] }) =>
    failure === 'flake' ? reasons.map(({ test }) => test) : [],
  );
  return [
    `Stopped (${stop_reason}). ${message}`,
    `${units.length} units, ${cost}. The work is on the branch ${branch}.`,
    ...(kept_branches.length > 0 ? [`Work that was not merged is kept on ${kept_branches.join(', ')}.`] : []),
    ...(flaky.length > 0 ? [`Flaky, and let through: ${[...new Set(flaky)].join(', ')}.`] : []),
  ].join('\n');
}

function previewText({ branch, resumes, next, phases, limits, forecast_p90, cautions }: Preview): string {
  const work = phases.map(({ phase, name, planned, batches }) => {
    const builds = batches.map((batch) => `build ${batch.join(' + ')}`);
    return `  Phase ${phase} (${name}): ${[...(planned ? builds : ['plan', 'build']), 'verify', 'gate'].join(', ')}`;
  });
  return [
    ...cautions,
    resumes
      ? `Would resume run ${resumes.run} on ${branch}, with $${resumes.spent_usd.toFixed(2)} spent.`
      : `Would work on the branch ${branch}.`,
    ...work,
    `First: ${decisionText(next)}${next.do === 'stop' ? `. ${next.message}` : ''}`,
    `Limits: $${limits.max_usd} for the run, $${limits.max_usd_day} a day, ${limits.max_units} units, ${limits.max_hours} hours, ${limits.unit_timeout} seconds a session.`,
    ...(forecast_p90 ? [`Nine in ten earlier phases cost at most $${forecast_p90.toFixed(2)}.`] : []),
  ].join('\n');
}
