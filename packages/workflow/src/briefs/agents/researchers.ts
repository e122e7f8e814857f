import { placesOf } from '../../documents/places.ts';
import type { Subject } from '../../documents/subject.ts';
import type { Assignment, Briefing, Section } from '../assignment.ts';
import { form } from '../form.ts';
import { decisions, files, slice } from '../sections.ts';

function research(subject: Subject, context: Section[]): Assignment {
  const write = placesOf('research', subject);
  const questions = files(subject.planning, ...placesOf('questions', subject));
  if (questions.length === 0)
    return { task: 'No questions have been written, so there is nothing to research. Say so.' };
  return {
    task: 'The answers go to:',
    write,
    sections: [...questions, ...context, ...files(subject.planning, ...write), form('research', subject)],
  };
}

export const projectResearcher: Briefing = {
  project: ({ planning }) => research({ planning, plans: [] }, files(planning, planning.file('project'))),
};

export const phaseResearcher: Briefing = {
  phase: ({ planning, phase, plans }) =>
    research({ planning, phase, plans }, [
      slice(planning, phase),
      ...decisions(planning, phase),
      ...files(planning, ...placesOf('research', { planning, plans: [] })),
    ]),
};
