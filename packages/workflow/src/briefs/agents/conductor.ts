import type { Planning } from '@pan/planning';
import type { Briefing, Section } from '../assignment.ts';
import { files, list, slice } from '../sections.ts';

export const conductor: Briefing = {
  phase: async ({ planning, phase, plans }) => ({
    task: `Have phase ${phase.number} built, reviewed and verified, within the caps.`,
    sections: [
      slice(planning, phase),
      list(
        'Plans',
        plans.map(({ id, plan: { value }, summary }) => {
          const needs = value?.autonomous === false ? ', needs a person' : '';
          return `${id}: wave ${value?.wave ?? 1}, ${summary ? 'built' : 'not built'}${needs}`;
        }),
      ),
      ...(await forces(planning)),
    ],
  }),
  project: async ({ planning }) => ({
    task: 'Take the open phases to complete, one after the other, and end with a request to merge.',
    sections: [...files(planning, planning.file('project'), planning.file('roadmap')), ...(await forces(planning))],
  }),
};

const SHOWN_MESSAGES = 20;

async function forces(planning: Planning): Promise<Section[]> {
  const { allowanceText, channels, conductorStatus, messageText, SQUADS } = await import('../../army/index.ts');
  const [{ aborted, phases }, waiting] = await Promise.all([conductorStatus(planning), channels(planning)]);
  return [
    { title: 'Aborted', text: aborted ? 'The work has been stopped. Start no agent, and report what is done.' : '' },
    list(
      'Squads',
      SQUADS.map(({ name, role, agents }) => `${name}: ${role}. ${agents.join(', ')}`),
    ),
    list('Caps used so far', phases.map(allowanceText)),
    ...waiting.map(({ channel, entries }) =>
      list(`The latest on the bus, channel ${channel}`, entries.slice(-SHOWN_MESSAGES).map(messageText)),
    ),
  ];
}
