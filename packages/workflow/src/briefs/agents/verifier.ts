import { padPhaseId } from '@pan/planning';
import { newPhaseFile } from '../../file-names.ts';
import type { Briefing } from '../assignment.ts';
import { decisions, files, plansAndSummaries, slice } from '../sections.ts';

export const verifier: Briefing = {
  phase: ({ planning, phase, plans }) => ({
    task: 'The report goes to:',
    write: [phase.verificationFile ?? newPhaseFile(planning, phase, padPhaseId(phase.id), 'verification')],
    sections: [
      slice(planning, phase),
      ...decisions(planning, phase),
      ...plansAndSummaries(planning, plans),
      ...files(planning, phase.verificationFile),
    ],
  }),
};
