import { placesOf } from '../../documents/places.ts';
import { openFindings } from '../../findings/section.ts';
import type { Briefing } from '../assignment.ts';
import { form } from '../form.ts';
import { quickSubject } from '../quick.ts';
import { decisions, files, list, notes, plansAndSummaries, slice } from '../sections.ts';

export const executor: Briefing = {
  async phase({ planning, phase, plans }) {
    const subject = { planning, phase, plans };
    if (plans.length === 0) return { task: 'The phase has no plan, so there is nothing to build. Say so.' };
    const others = phase.plans.filter((entry) => !plans.includes(entry)).flatMap(({ summary }) => summary?.file ?? []);
    return {
      task: 'The summary of each plan below goes to:',
      write: placesOf('summary', subject),
      sections: [
        slice(planning, phase),
        ...decisions(planning, phase),
        ...notes(planning, phase, 'design'),
        list('Summaries of the other plans, to read if yours builds on them', others),
        ...plansAndSummaries(planning, plans),
        ...files(planning, phase.verificationFile),
        await openFindings(planning, phase),
        plans.some(({ summary }) => !summary) && form('summary', subject),
      ],
    };
  },
  project(scene) {
    const subject = quickSubject(scene);
    const { plan, summary, verification } = subject.quick;
    return {
      task: 'The summary goes to:',
      write: [summary],
      sections: [...files(subject.planning, plan, summary, verification), form('summary', subject)],
    };
  },
};
