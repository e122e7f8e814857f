import { count } from '@pan/page/words';
import type { AddedPhase } from '@pan/planning';
import { defineVerb, type Verb } from '../../verb.ts';
import { PHASE } from '../gates/reporting.ts';
import { toEdit } from './open.ts';

const NAME = { name: { summary: "The phase's name", arity: 'rest' } } as const;
const GOAL = { goal: { type: 'string', value: 'TEXT', summary: 'What will be true once it is complete' } } as const;

const addedText = ({ phase_number, name, directory }: AddedPhase): string =>
  `Added phase ${phase_number}, ${name}, in ${directory}.`;

const add = defineVerb({
  name: 'phase add',
  summary: 'Add a phase at the end of the open milestone',
  args: NAME,
  flags: GOAL,
  async run({ name, goal }, context) {
    const { planning, addPhase } = await toEdit(context);
    return addPhase(planning, name.join(' '), goal);
  },
  text: addedText,
});

const insert = defineVerb({
  name: 'phase insert',
  summary: 'Insert a phase under a decimal number, so that no other moves',
  args: { after: { summary: 'The phase that it follows' }, ...NAME },
  flags: GOAL,
  async run({ after, name, goal }, context) {
    const { planning, insertPhase } = await toEdit(context);
    return insertPhase(planning, after, name.join(' '), goal);
  },
  text: addedText,
});

const remove = defineVerb({
  name: 'phase remove',
  summary: 'Remove a phase and renumber the later ones',
  args: PHASE,
  flags: { force: { type: 'boolean', summary: 'Remove it even though it has built plans', personOnly: true } },
  async run({ phase, force }, context) {
    const { planning, removePhase } = await toEdit(context);
    return removePhase(planning, phase, { force });
  },
  text: ({ removed, renumbered, kept_in, unassigned_requirements: orphans }) =>
    [
      `Removed phase ${removed}${renumbered.length > 0 ? ` and renumbered ${count(renumbered, 'phase')}` : ''}.`,
      ...(kept_in ? [`Its files are in ${kept_in}.`] : []),
      ...(orphans.length > 0 ? [`It was to deliver ${orphans.join(', ')}.`] : []),
    ].join('\n'),
});

export const phaseWriters: Verb[] = [add, insert, remove];
