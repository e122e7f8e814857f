import type { Host, Site } from '@pan/adapters';
import type { AutodevResult, Unit } from '@pan/autodev';
import { PanError } from '@pan/store';
import { watchRuns } from '../progress.ts';
import { defineVerb } from '../verb.ts';
import { reasonsText } from './gates/reporting.ts';

/** The agent that does each command's work, on whose model the session runs. */
const AGENTS: Record<string, string> = {
  'plan-phase': 'pan-planner',
  'exec-phase': 'pan-executor',
  'verify-phase': 'pan-verifier',
};

export const autodevRun = defineVerb({
  name: 'autodev run',
  summary: 'Take the open phases from plan to complete, unattended, on a branch',
  flags: {
    host: { type: 'string', value: 'HOST', summary: 'The coding host that does the work', required: true },
    'max-usd': {
      type: 'number',
      value: 'X',
      summary: 'Stop once the hosts have reported this much spend (default 50)',
    },
    'unit-timeout': {
      type: 'number',
      value: 'SECONDS',
      summary: 'Stop if one host process runs longer (default 3600)',
    },
  },
  personOnly: true,
  async run(input, context) {
    const [{ findInstallation, hostNamed }, { runAutodev }, { openProject }, { resolveModel }] = await Promise.all([
      import('@pan/adapters'),
      import('@pan/autodev'),
      import('@pan/workflow'),
      import('@pan/profiles'),
    ]);
    const host = hostNamed(input.host);
    const project = await openProject(context);
    const { planning } = project;
    const where = { root: planning.root, env: process.env };
    const installation = findInstallation(host, where);
    if (!installation) {
      throw new PanError('not_installed', `PAN's commands are not installed for ${host.title}.`, {
        fix: `Run \`pan-install --${host.name} --local\`.`,
      });
    }
    for (const caution of cautions(host, { ...where, ...installation })) context.progress(caution);

    const config = planning.config().raw;
    let unit = { phase: '', attempt: 1 };
    const launch: Host['launch'] = (request) => {
      const { model, effort } = resolveModel(AGENTS[request.command ?? ''] ?? 'pan-executor', {
        config,
        provider: host.provider,
        phaseSection: planning.listing(unit.phase).entry?.section,
        task: { attempt: unit.attempt },
      });
      return host.launch({ ...request, model: model === 'inherit' ? undefined : model, effort });
    };
    const runs = watchRuns(context);
    const seconds = input['unit-timeout'];
    return runAutodev(project, {
      host: { ...host, launch },
      maxUsd: input['max-usd'],
      unitTimeoutMs: seconds && seconds * 1000,
      env: { ...process.env, PAN_PLANNING_DIR: context.planningDir && planning.dir },
      signal: context.signal,
      onEvent(event) {
        if (event.type === 'unit-started') {
          unit = event;
          context.progress(
            `Phase ${event.phase}: ${event.step}${event.attempt > 1 ? `, attempt ${event.attempt}` : ''}`,
          );
        } else if (event.type === 'unit-finished') context.progress(`  ${outcomeOf(event.unit)}`);
        else runs.onEvent(event);
      },
    });
  },
  holds: ({ stop_reason }) => stop_reason === 'complete',
  text: (result, { color }) => reasonsText({ reasons: result.units.at(-1)?.reasons }, closing(result), color),
});

function cautions(host: Host, site: Site): string[] {
  const obstacles = host.obstacles(site).filter(({ blocks }) => blocks.length > 0);
  return [
    ...obstacles.map(({ problem, fix }) => `${problem} ${fix}`),
    ...(host.reportsCost ? [] : [`${host.title} reports no cost, so only attempts and time limit this run.`]),
  ];
}

function outcomeOf({ step, ok, reasons = [] }: Unit): string {
  if (step !== 'gate') return ok ? 'The session ended.' : 'The session failed.';
  return ok ? 'Complete.' : `Refused: ${[...new Set(reasons.map(({ code }) => code))].join(', ')}.`;
}

function closing({ stop_reason, message, branch, cost_usd, units }: AutodevResult): string {
  const cost = units.some((unit) => unit.cost_usd !== undefined) ? `$${cost_usd.toFixed(2)}` : 'no cost reported';
  return `Stopped (${stop_reason}). ${message}\n${units.length} units, ${cost}. The work is on the branch ${branch}.`;
}
