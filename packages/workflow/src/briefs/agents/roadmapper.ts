import { sizeAt } from '@pan/planning';
import { placesOf } from '../../documents/places.ts';
import type { Briefing } from '../assignment.ts';
import { form } from '../form.ts';
import { files } from '../sections.ts';

export const roadmapper: Briefing = {
  project({ planning }) {
    const subject = { planning, plans: [] };
    const { depth } = planning.config();
    const how = planning.file('roadmap') ? 'Keep what has shipped or is complete as it is, in' : 'The roadmap goes to';
    return {
      task: `The depth is "${depth}", which allows up to ${sizeAt(depth).phases} phases. ${how}:`,
      write: [planning.pathFor('roadmap')],
      sections: [
        ...files(planning, planning.file('project'), planning.file('requirements'), ...placesOf('research', subject)),
        ...files(planning, planning.file('roadmap')),
        form('roadmap', subject),
      ],
    };
  },
};
