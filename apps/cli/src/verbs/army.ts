import { defineVerb, type Verb } from '../verb.ts';
import { isOk, reasonsText } from './gates/reporting.ts';
import { toEdit } from './planning/open.ts';
import { columns } from './text.ts';

const CHANNEL = { channel: { summary: "The channel's name" } };

const army = (): Promise<typeof import('@pan/workflow/army')> => import('@pan/workflow/army');

const squadList = defineVerb({
  name: 'squad list',
  summary: 'List the squads that a conductor delegates to',
  readOnly: true,
  run: async () => ({ squads: (await army()).SQUADS }),
  text: ({ squads }) =>
    squads.map(({ name, access, role, agents }) => `${name} (${access}): ${role}\n  ${agents.join(', ')}`).join('\n'),
});

const squadShow = defineVerb({
  name: 'squad show',
  summary: "Show a squad's role and its agents",
  args: { name: { summary: 'architecture, build, quality or release' } },
  readOnly: true,
  run: async ({ name }) => (await army()).squadNamed(name),
  text: ({ name, role, access, tier, agents }) =>
    [`${name}: ${role}`, `Access: ${access}. Tier: ${tier}.`, ...agents.map((agent) => `  ${agent}`)].join('\n'),
});

const spawn = defineVerb({
  name: 'conductor spawn',
  summary: 'Grant the conductor one more agent, if the caps allow it',
  args: { agent: { summary: 'A member of a squad' } },
  flags: {
    phase: { type: 'string', value: 'N', summary: 'The phase that it works on' },
    plan: { type: 'string', value: 'M', summary: 'The plan that it builds' },
  },
  run: async (input, context) => (await army()).grantSpawn((await toEdit(context)).planning, input),
  holds: isOk,
  text: async (grant, { color }) =>
    grant.spawn
      ? `Spawn ${grant.spawn.id} is granted: ${grant.spawn.agent}. ${(await army()).allowanceText({ ...grant, phase: grant.spawn.phase })}`
      : reasonsText(grant, 'Do not start the agent.', color),
});

const done = defineVerb({
  name: 'conductor done',
  summary: 'Note that an agent has returned',
  args: { spawn: { summary: 'The number of its grant' }, outcome: { summary: 'What it reported', arity: 'rest' } },
  run: async ({ spawn, outcome }, context) =>
    (await army()).finishSpawn((await toEdit(context)).planning, Number(spawn), outcome.join(' ') || 'returned'),
  text: ({ id, agent }) => `Spawn ${id}, ${agent}, has returned.`,
});

const status = defineVerb({
  name: 'conductor status',
  summary: "Show the conductor's agents and what is left of its caps",
  readOnly: true,
  run: async (_, context) => (await army()).conductorStatus((await toEdit(context)).planning),
  async text({ aborted, phases }) {
    const { allowanceText } = await army();
    const parts = phases.map((entry) => {
      const rows = entry.agents.map(({ id, agent, plan, outcome }) => [
        `  ${id}`,
        agent,
        plan ?? '',
        outcome ?? 'at work',
      ]);
      return `${allowanceText(entry)}\n${columns(rows)}`;
    });
    if (aborted) parts.unshift('Aborted. `pan conductor reset` lifts that.');
    return parts.join('\n\n') || 'The conductor has started no agent.';
  },
});

const abort = defineVerb({
  name: 'conductor abort',
  summary: 'Stop the conductor from starting any more agents',
  async run(_, context) {
    await (await army()).abortConductor((await toEdit(context)).planning);
    return { aborted: true };
  },
  text: () => 'No more agents will start. `pan conductor reset` lifts this.',
});

const reset = defineVerb({
  name: 'conductor reset',
  summary: "Lift an abort, and start the conductor's counts again",
  personOnly: true,
  async run(_, context) {
    await (await army()).resetConductor((await toEdit(context)).planning);
    return { reset: true };
  },
  text: () => 'The conductor has its full caps again.',
});

const publish = defineVerb({
  name: 'bus publish',
  summary: 'Leave a message for the conductor',
  args: { ...CHANNEL, message: { summary: 'Text or JSON' } },
  flags: { source: { type: 'string', value: 'NAME', summary: 'Who it is from' } },
  async run({ channel, message, source }, context) {
    const sent = await (await army()).publish((await toEdit(context)).planning, channel, payloadOf(message), source);
    return { published: true, channel, ...sent };
  },
  text: ({ channel }) => `Published on ${channel}.`,
});

const drain = defineVerb({
  name: 'bus drain',
  summary: "Take a channel's messages",
  args: CHANNEL,
  flags: { mode: { type: 'string', choices: ['consume', 'peek'], summary: '`peek` leaves them there' } },
  run: async ({ channel, mode }, context) =>
    (await army())[mode === 'peek' ? 'peek' : 'drain']((await toEdit(context)).planning, channel),
  text: async ({ channel, entries }) => entries.map((await army()).messageText).join('\n') || `${channel} is empty.`,
});

const list = defineVerb({
  name: 'bus list',
  summary: 'List the channels that have messages',
  readOnly: true,
  async run(_, context) {
    const all = await (await army()).channels((await toEdit(context)).planning);
    return { channels: all.map(({ channel, entries }) => ({ channel, messages: entries.length })) };
  },
  text: ({ channels }) =>
    columns(channels.map(({ channel, messages }) => [channel, String(messages)])) || 'No message is waiting.',
});

export const armyVerbs: Verb[] = [squadList, squadShow, spawn, done, status, abort, reset, publish, drain, list];

/** Only an object or a list is taken for JSON, so that a message such as `1.10` stays as it was typed. */
function payloadOf(message: string): unknown {
  try {
    return /^\s*[[{]/.test(message) ? JSON.parse(message) : message;
  } catch {
    return message;
  }
}
