import { formOf } from '../documents/form.ts';
import type { DocumentKind } from '../documents/places.ts';
import type { Subject } from '../documents/subject.ts';
import type { Section } from './assignment.ts';

/** The template of what the agent writes, so that it need not ask for it. */
export function form(kind: DocumentKind, subject: Subject): Section {
  return {
    title: `The form of the ${kind}: replace each [[blank]], and drop what does not apply`,
    text: formOf(kind, subject).text,
  };
}
