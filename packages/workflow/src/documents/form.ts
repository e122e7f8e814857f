import { posix } from 'node:path';
import {
  nextPhaseId,
  nextPlanId,
  type Phase,
  type Planning,
  phaseDirectory,
  requirementsOfPhase,
  today,
  uatGaps,
} from '@pan/planning';
import { template } from '@pan/prompts/templates';
import { PanError } from '@pan/store';
import { verdictOf } from '../phase/verification.ts';
import { type DocumentKind, kindNamed, nextPlanFile, placesOf } from './places.ts';
import { type Subject, subjectOf, type Target } from './subject.ts';

export interface Form {
  /** Where the document goes. */
  file: string;
  /** The document is there already, and is to be edited. */
  exists: boolean;
  /** What code knows is filled in. Each `[[blank]]` is the writer's to replace. */
  text: string;
}

export function formFor(planning: Planning, kind: string, target: Target = {}): Form {
  return formOf(kindNamed(kind), subjectOf(planning, target));
}

export function formOf(kind: DocumentKind, subject: Subject): Form {
  const { planning, phase, plans, quick } = subject;
  // Of several plans, the first that is still to be built.
  const entry = plans.find(({ summary }) => !summary) ?? plans[0];
  const isNewPlan = kind === 'plan' && phase;
  const [file] = isNewPlan ? [nextPlanFile(subject)] : placesOf(kind, { ...subject, plans: entry ? [entry] : [] });
  if (file === undefined) throw new PanError('no_plans', 'The phase has no plan to sum up.', { fix: 'Plan it first.' });
  const requirements = isNewPlan ? requirementsOfPhase(planning, phase) : (entry?.plan.value?.requirements ?? []);
  const text = template(kind, {
    phase: phase ? posix.basename(phaseDirectory(planning, phase)) : `quick-${quick?.number}`,
    number: phase?.number ?? '',
    plan: /-(.+)$/.exec((isNewPlan ? nextPlanId(phase) : entry?.id) ?? '')?.[1] ?? '01',
    requirements: requirements.join(', '),
    gap_fields: isNewPlan ? gapFields(planning, phase) : '',
    next_phase: kind === 'roadmap' ? nextPhaseId(planning) : '',
    date: today(),
    now: new Date().toISOString().replace(/\.\d+/, ''),
  });
  return { file, exists: planning.disk.exists(file), text };
}

/** The further lines of a plan for what a verifier or a person found lacking. */
function gapFields(planning: Planning, phase: Phase): string {
  const sessions = uatGaps(planning, phase).flatMap(({ stage, session }) => (stage === 'diagnosed' && session) || []);
  if (sessions.length > 0) return `\ngap_closure: true\ncloses: ${JSON.stringify(sessions)}`;
  const report = phase.verification?.value;
  return report && verdictOf(report) === 'gaps_found' ? '\ngap_closure: true' : '';
}
