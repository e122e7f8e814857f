import type { Standards } from '@pan/planning';
import { defineVerb, type Verb } from '../../verb.ts';
import { toBegin } from '../planning/open.ts';
import { columns } from '../text.ts';

const list = defineVerb({
  name: 'standards list',
  summary: 'Show the standards that plans can be held to, and which are chosen',
  readOnly: true,
  async run(_, context) {
    const { planning, listStandards } = await toBegin(context);
    return listStandards(planning);
  },
  text: ({ standards }: Standards) =>
    columns(standards.map(({ id, name, applies_to, chosen }) => [id, name, applies_to, chosen ? 'chosen' : ''])),
});

const select = defineVerb({
  name: 'standards select',
  summary: "Add standards to the project's list, for the planner and the plan checker",
  args: { ids: { summary: 'As `standards list` gives them', arity: 'rest' } },
  async run({ ids }, context) {
    const { planning, selectStandards } = await toBegin(context);
    return selectStandards(planning, ids);
  },
  text: ({ file, standards }) =>
    [`${file} lists:`, ...standards.flatMap(({ name, chosen }) => (chosen ? `- ${name}` : []))].join('\n'),
});

export const standardsVerbs: Verb[] = [list, select];
