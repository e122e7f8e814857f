import { newPhaseFile, noteFile, type Phase, type Planning, padPhaseId } from '@pan/planning';
import { placesOf } from '../../documents/places.ts';
import { openFindings } from '../../findings/section.ts';
import type { Briefing, Section } from '../assignment.ts';
import { form } from '../form.ts';
import { decisions, files, notes, slice, standards } from '../sections.ts';

function grounds(planning: Planning, phase: Phase): Section[] {
  return [
    slice(planning, phase, { around: true }),
    ...files(planning, planning.file('project')),
    ...decisions(planning, phase),
    ...standards(planning),
    ...notes(planning, phase, 'research', 'design'),
  ];
}

export const designer: Briefing = {
  project({ planning, about }) {
    const subject = { planning, plans: [], about };
    const write = placesOf('design', subject);
    return {
      task: 'The design goes to:',
      write,
      sections: [
        ...files(planning, planning.file('project'), ...write),
        ...standards(planning),
        form('design', subject),
      ],
    };
  },
  phase: async ({ planning, phase, plans }) => ({
    task: phase.notes.design ? 'Revise the design in place:' : 'The design goes to:',
    write: [noteFile(planning, phase, 'design')],
    sections: [
      ...grounds(planning, phase),
      await openFindings(planning, phase),
      !phase.notes.design && form('design', { planning, phase, plans }),
    ],
  }),
};

export const designChecker: Briefing = {
  project: ({ planning, about }) => ({
    task: 'This design belongs to no phase, so return your report in place of writing and recording it.',
    sections: [
      ...files(planning, planning.file('project'), ...placesOf('design', { planning, plans: [], about })),
      ...standards(planning),
    ],
  }),
  phase: async ({ planning, phase }) => ({
    task: 'The report goes to:',
    write: [newPhaseFile(planning, phase, padPhaseId(phase.id), 'design-check')],
    sections: [...grounds(planning, phase), await openFindings(planning, phase, 'pan-design-checker')],
  }),
};
