import {
  documentIn,
  type Phase,
  type Planning,
  propertyLibrary,
  quantifiedCriteria,
  sizeAt,
  uatGaps,
} from '@pan/planning';
import { nextPlanFile } from '../../documents/places.ts';
import { openFindings } from '../../findings/section.ts';
import type { Briefing, Section } from '../assignment.ts';
import { form } from '../form.ts';
import { quickSubject } from '../quick.ts';
import { decisions, files, list, notes, slice, standards } from '../sections.ts';

export const planner: Briefing = {
  async phase({ planning, phase, plans }) {
    const subject = { planning, phase, plans };
    return {
      task: taskOf(planning, plans),
      write: [nextPlanFile(subject)],
      sections: [
        slice(planning, phase, { around: true }),
        ...files(planning, planning.file('project')),
        ...decisions(planning, phase),
        list('Decisions from earlier work', planning.state()?.decisions ?? []),
        ...notes(planning, phase, 'design', 'research'),
        ...standards(planning),
        list('Maps of the codebase, to read as needed', codebaseMaps(planning)),
        properties(planning, phase),
        ...files(planning, ...plans.map(({ plan }) => plan.file), phase.verificationFile),
        reportedIssues(planning, phase),
        await openFindings(planning, phase),
        form('plan', subject),
      ],
    };
  },
  project(scene) {
    const { planning, quick, ...subject } = quickSubject(scene);
    return {
      task: 'Write one plan of one to three tasks, for the work in the message that started you. It goes to:',
      write: [quick.plan],
      sections: [
        ...files(planning, planning.file('project'), quick.plan),
        ...standards(planning),
        form('plan', { ...subject, planning, quick }),
      ],
    };
  },
};

function taskOf(planning: Planning, plans: Phase['plans']): string {
  const built = plans.filter(({ summary }) => summary).map(({ id }) => id);
  if (plans.length === 0) return `Write up to ${sizeAt(planning.config().depth).plans} plans. The first goes to:`;
  if (built.length === 0) return 'Revise the plans below in place. A further plan goes to:';
  return `Leave the plans that are built as they are: ${built.join(', ')}. A further plan goes to:`;
}

function codebaseMaps(planning: Planning): string[] {
  return ['architecture', 'structure', 'conventions', 'testing']
    .map((stem) => documentIn(planning, `${planning.folder}/codebase`, stem))
    .filter((file) => planning.disk.exists(file));
}

export function properties(planning: Planning, phase: Phase): Section {
  const criteria = quantifiedCriteria(planning, phase).map(({ id, text }) => `${id}: ${text}`);
  const library = criteria.length > 0 ? propertyLibrary(planning) : undefined;
  return list(`Criteria over a range of inputs (the project's property-test library: ${library ?? 'none'})`, criteria);
}

export function reportedIssues(planning: Planning, phase: Phase): Section {
  const issues = uatGaps(planning, phase).map(({ name, reported, root_cause, session }) =>
    [
      name,
      `The person said: ${reported ?? 'that it fails'}`,
      session && `Session: ${session}, in ${planning.folder}/debug/`,
      root_cause && `Root cause: ${root_cause}`,
    ]
      .filter(Boolean)
      .join('\n  '),
  );
  return list('Issues that a person found', issues);
}
