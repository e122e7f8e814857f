import type { AutodevResult, Unit } from '@pan/autodev';
import { PanError } from '@pan/store';
import { watchRuns } from '../progress.ts';
import { defineVerb } from '../verb.ts';
import { reasonsText } from './gates/reporting.ts';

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
    const [{ findInstallation, hostNamed }, { runAutodev }, { openProject }] = await Promise.all([
      import('@pan/adapters'),
      import('@pan/autodev'),
      import('@pan/workflow'),
    ]);
    const host = hostNamed(input.host);
    const project = await openProject(context);
    if (!findInstallation(host, { root: project.planning.root, env: process.env })) {
      throw new PanError('not_installed', `PAN's commands are not installed for ${host.title}.`, {
        fix: `Run \`pan-install --${host.name} --local\`.`,
      });
    }
    const runs = watchRuns(context);
    const seconds = input['unit-timeout'];
    return runAutodev(project, {
      host,
      maxUsd: input['max-usd'],
      unitTimeoutMs: seconds && seconds * 1000,
      env: { ...process.env, PAN_PLANNING_DIR: context.planningDir && project.planning.dir },
      signal: context.signal,
      onEvent(event) {
        if (event.type === 'unit-started')
          context.progress(
            `Phase ${event.phase}: ${event.step}${event.attempt > 1 ? `, attempt ${event.attempt}` : ''}`,
          );
        else if (event.type === 'unit-finished') context.progress(`  ${outcomeOf(event.unit)}`);
        else runs.onEvent(event);
      },
    });
  },
  holds: ({ stop_reason }) => stop_reason === 'complete',
  text: (result, { color }) => reasonsText({ reasons: result.units.at(-1)?.reasons }, closing(result), color),
});

function outcomeOf({ step, ok, reasons = [] }: Unit): string {
  if (step !== 'gate') return ok ? 'The session ended.' : 'The session failed.';
  return ok ? 'Complete.' : `Refused: ${[...new Set(reasons.map(({ code }) => code))].join(', ')}.`;
}

function closing({ stop_reason, message, branch, cost_usd, units }: AutodevResult): string {
  return `Stopped (${stop_reason}). ${message}\n${units.length} units, $${cost_usd.toFixed(2)}. The work is on the branch ${branch}.`;
}
