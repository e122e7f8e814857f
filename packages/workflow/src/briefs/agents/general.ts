import type { Briefing } from '../assignment.ts';
import { decisions, files, plansAndSummaries, slice } from '../sections.ts';

/** For an agent whose task comes with the message that starts it: the phase if one is named, or else the project. */
export const general: Briefing = {
  phase: ({ planning, phase, plans }) => ({
    task: 'Your task is in the message that started you. This is the phase that it concerns.',
    sections: [slice(planning, phase), ...decisions(planning, phase), ...plansAndSummaries(planning, plans)],
  }),
  project: ({ planning }) => ({
    task: 'Your task is in the message that started you. This is the project that it concerns.',
    sections: files(planning, planning.file('project'), planning.file('roadmap')),
  }),
};
