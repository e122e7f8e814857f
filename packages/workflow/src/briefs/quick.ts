import type { QuickTask } from '@pan/planning';
import { PanError } from '@pan/store';
import { type Subject, subjectOf } from '../documents/subject.ts';
import type { ProjectScene } from './assignment.ts';

/** The agents of a phase also work on quick tasks, and on nothing else. */
export function quickSubject({ planning, quick }: ProjectScene): Subject & { quick: QuickTask } {
  const subject = subjectOf(planning, { quick });
  if (subject.quick) return { ...subject, quick: subject.quick };
  throw new PanError('usage', 'This agent works on a phase or a quick task, and neither was named.', {
    fix: 'Add --phase N or --quick K. `pan next` names the open phase.',
  });
}
