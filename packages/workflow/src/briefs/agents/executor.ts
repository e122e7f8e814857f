import { newPhaseFile } from '../../file-names.ts';
import type { Briefing } from '../assignment.ts';
import { decisions, files, plansAndSummaries, slice } from '../sections.ts';

export const executor: Briefing = {
  phase: ({ planning, phase, plans }) => ({
    task: 'The summary of each plan below goes to:',
    write: plans.map(({ id, summary }) => summary?.file ?? newPhaseFile(planning, phase, id, 'summary')),
    sections: [
      slice(planning, phase),
      ...decisions(planning, phase),
      ...plansAndSummaries(planning, plans),
      ...files(planning, phase.verificationFile),
    ],
  }),
};
