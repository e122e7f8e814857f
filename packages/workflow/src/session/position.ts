import type { Planning } from '@pan/planning';
import type { Step } from '../router.ts';
import { readStatus, type Status } from '../status.ts';

const MAX_NOTES = 5;
const MAX_LINE = 240;

/** Where the project stands, for a session that has just begun or has lost its history. Counted from the files. */
export async function sessionContext(planning: Planning): Promise<string> {
  const status = await readStatus(planning);
  const { session, blockers = [], decisions = [] } = planning.state() ?? {};
  const notes = [
    ...(session?.stoppedAt ? [`Stopped at: ${session.stoppedAt}`] : []),
    ...blockers.slice(-MAX_NOTES).map((text) => `Blocker: ${text}`),
    ...decisions.slice(-MAX_NOTES).map((text) => `Decision: ${text}`),
  ];
  return [
    `This project is planned with PAN, in ${planning.folder}/: ${positionIn(status)}.`,
    `${oneLine(status.next.reason)} When asked to go on, the next step is ${instruction(status.next)}.`,
    'A phase is complete only when `pan phase complete N` passes. Change the state file only through `pan state`.',
    ...(notes.length > 0 ? ['Notes from the state file:', ...notes.map((note) => `- ${oneLine(note)}`)] : []),
  ].join('\n');
}

export async function statusLine(planning: Planning): Promise<string> {
  const status = await readStatus(planning);
  return `${positionIn(status)} · next: ${status.next.action}`;
}

/** Each host has its own way to call a command, so this names the command only. */
export function instruction({ command, prompt, phase, needs_person }: Step): string {
  const what = prompt
    ? `PAN's ${prompt.name} command${phase ? ` for phase ${prompt.args.join(' ')}` : ''}`
    : `\`${command}\``;
  return `${what}${needs_person ? ', by the user' : ''}`;
}

function positionIn({ milestone_version, phases, percent }: Status): string {
  const open = phases.find(({ status }) => status !== 'Complete');
  const parts = [
    milestone_version,
    open && `phase ${open.number.replace(/^0+(?=\d)/, '')} ${oneLine(open.name)}`,
    open?.plans && `${open.summaries}/${open.plans} plans`,
    `${percent}%`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** Text from the files can start no line of its own and send nothing to a terminal. */
function oneLine(text: string): string {
  const flat = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return flat.length > MAX_LINE ? `${flat.slice(0, MAX_LINE)}…` : flat;
}
