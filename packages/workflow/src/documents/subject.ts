import { type Phase, type Planning, type QuickTask, quickTask } from '@pan/planning';
import { PanError } from '@pan/store';
import { plansNamed } from '../briefs/plans.ts';

export interface Target {
  phase?: string | undefined;
  plan?: string | undefined;
  /** The number of a quick task, which stands in for a phase. */
  quick?: string | undefined;
  /** Whatever else the work is about: a feature, a debug session, a focus area, a question. */
  about?: string | undefined;
}

/** What a document is about: a phase, a quick task or, with neither, the project. */
export interface Subject {
  planning: Planning;
  phase?: Phase | undefined;
  /** The phase's live plans, or the one that was asked for. */
  plans: Phase['plans'];
  quick?: QuickTask | undefined;
  about?: string | undefined;
}

export function subjectOf(planning: Planning, target: Target): Subject {
  if (target.phase !== undefined && target.quick !== undefined)
    throw new PanError('usage', 'A quick task belongs to no phase.', { fix: 'Give --phase or --quick, not both.' });
  const phase = target.phase === undefined ? undefined : planning.phase(target.phase);
  const quick = target.quick === undefined ? undefined : quickTask(planning, target.quick);
  return { planning, phase, quick, about: target.about, plans: phase ? plansNamed(phase, target.plan) : [] };
}
