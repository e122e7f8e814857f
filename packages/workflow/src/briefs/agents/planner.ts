import { newPhaseFile, nextPlanId } from '../../file-names.ts';
import type { Briefing } from '../assignment.ts';
import { decisions, files, notes, slice } from '../sections.ts';

export const planner: Briefing = {
  phase: ({ planning, phase, plans }) => ({
    task:
      plans.length > 0
        ? 'Revise the plans below in place. A further plan goes to:'
        : 'Number the plans from 01. The first goes to:',
    write: [newPhaseFile(planning, phase, nextPlanId(phase), 'plan')],
    sections: [
      slice(planning, phase, { around: true }),
      ...files(planning, planning.file('project')),
      ...decisions(planning, phase),
      ...notes(planning, phase, 'design', 'research'),
      ...files(planning, ...plans.map(({ plan }) => plan.file), phase.verificationFile),
    ],
  }),
};
