import type { Unit } from '@pan/autodev';
import { type Brief, quoted } from '@pan/workflow/briefs';
import type { Lab } from './lab.ts';
import { type Status, statusOf } from './status.ts';

const LAST_UNITS = 12;
const LONGEST_WORDS = 400;

/** The brief of the agent that watches experiments: one of them, or else all. */
export async function runnerBrief(lab: Lab, name?: string): Promise<Brief> {
  const experiments = await Promise.all((name === undefined ? lab.all() : [lab.get(name)]).map(statusOf));
  const parts = [
    '# Brief for pan-experiment-runner',
    experiments.length > 0 ? 'Report on what follows. You write no file.' : `${lab.root} has no experiment. Say so.`,
    ...experiments.map((status) => quoted({ title: status.name, text: describeStatus(status) })),
  ];
  return { agent: 'pan-experiment-runner', phase: null, write: [], text: parts.join('\n\n') };
}

export function describeStatus(found: Status): string {
  const { name, path, runtime, status, stop_reason, message, points, budget, phases, doing, units } = found;
  return [
    `${name} is ${status}, on ${runtime}, in ${path}`,
    `${phases.complete} of ${phases.total} phases complete, ${points} of ${budget} points spent.`,
    ...units.slice(-LAST_UNITS).map((unit) => `  ${stepOf(unit)}: ${resultOf(unit)}`),
    ...doing.map((unit) => `  ${stepOf(unit)}: under way since ${unit.started_at}`),
    ...(stop_reason ? [`Stopped (${stop_reason}). ${message}`] : []),
  ].join('\n');
}

function stepOf({ phase, step, plan }: Status['doing'][number]): string {
  return `${step} ${plan ?? phase}`;
}

function resultOf({ ok, delivered, failure, reasons, said = '' }: Unit): string {
  if (ok && delivered !== false) return 'ok';
  const words = reasons?.map(({ code, message }) => `${message} [${code}]`).join(' ') ?? said;
  return `${failure ?? 'undelivered'}. ${words.replace(/\s+/g, ' ').slice(0, LONGEST_WORDS)}`.trim();
}
