import { documentIn, newPhaseFile, nextPlanId, noteFile, type Phase, padPhaseId, slugify } from '@pan/planning';
import { PanError } from '@pan/store';
import type { Subject } from './subject.ts';

/** Where each kind of document is, or would be written. Plans and summaries come several to a phase. */
const PLACES = {
  project: ({ planning }) => [planning.pathFor('project')],
  requirements: ({ planning }) => [planning.pathFor('requirements')],
  roadmap: ({ planning }) => [planning.pathFor('roadmap')],
  standards: ({ planning }) => [documentIn(planning, planning.folder, 'standards')],
  questions: ({ planning, phase }) => [
    phase
      ? noteFile(planning, phase, 'research-questions')
      : documentIn(planning, `${planning.folder}/research`, 'questions'),
  ],
  research: ({ planning, phase }) => [
    phase
      ? noteFile(planning, phase, 'research')
      : documentIn(planning, `${planning.folder}/research`, 'research-summary'),
  ],
  context: (subject) => [noteFile(subject.planning, phaseOf(subject), 'context')],
  assumptions: (subject) => [noteFile(subject.planning, phaseOf(subject), 'assumptions')],
  design(subject) {
    const { planning, phase, about } = subject;
    if (!phase && about) return [`${planning.folder}/designs/${slugify(about) || 'feature'}.md`];
    return [noteFile(planning, phaseOf(subject), 'design')];
  },
  plan(subject) {
    if (subject.quick) return [subject.quick.plan];
    return subject.plans.length > 0 ? subject.plans.map(({ plan }) => plan.file) : [nextPlanFile(subject)];
  },
  summary(subject) {
    if (subject.quick) return [subject.quick.summary];
    const phase = phaseOf(subject);
    return subject.plans.map(
      ({ id, summary }) => summary?.file ?? newPhaseFile(subject.planning, phase, id, 'summary'),
    );
  },
  verification(subject) {
    if (subject.quick) return [subject.quick.verification];
    const phase = phaseOf(subject);
    return [phase.verificationFile ?? newPhaseFile(subject.planning, phase, padPhaseId(phase.id), 'verification')];
  },
} satisfies Record<string, (subject: Subject) => string[]>;

export type DocumentKind = keyof typeof PLACES;

export function placesOf(kind: DocumentKind, subject: Subject): string[] {
  return PLACES[kind](subject);
}

export function nextPlanFile(subject: Subject): string {
  const phase = phaseOf(subject);
  return newPhaseFile(subject.planning, phase, nextPlanId(phase), 'plan');
}

export function kindNamed(name: string): DocumentKind {
  if (Object.hasOwn(PLACES, name)) return name as DocumentKind;
  throw new PanError('usage', `"${name}" is not a kind of document.`, {
    fix: `Use one of: ${Object.keys(PLACES).join(', ')}.`,
  });
}

function phaseOf({ phase }: Subject): Phase {
  if (phase) return phase;
  throw new PanError('usage', 'That document belongs to a phase, and none was named.', { fix: 'Add --phase N.' });
}
