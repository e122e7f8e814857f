import { placesOf } from '../../documents/places.ts';
import type { Briefing } from '../assignment.ts';
import { form } from '../form.ts';
import { quickSubject } from '../quick.ts';
import { decisions, files, plansAndSummaries, slice } from '../sections.ts';
import { reportedIssues } from './planner.ts';

export const verifier: Briefing = {
  phase: ({ planning, phase, plans }) => ({
    task: 'The report goes to:',
    write: placesOf('verification', { planning, phase, plans }),
    sections: [
      slice(planning, phase),
      ...decisions(planning, phase),
      ...plansAndSummaries(planning, plans),
      reportedIssues(planning, phase),
      ...files(planning, phase.verificationFile),
      form('verification', { planning, phase, plans }),
    ],
  }),
  project(scene) {
    const subject = quickSubject(scene);
    const { plan, summary, verification } = subject.quick;
    return {
      task: "The plan's objective is the goal. The report goes to:",
      write: [verification],
      sections: [...files(subject.planning, plan, summary, verification), form('verification', subject)],
    };
  },
};
