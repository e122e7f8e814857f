import { findDebugSession } from '../debug/session.ts';
import { attempt, need } from '../read.ts';
import type { Phase, Planning } from '../tree/planning.ts';
import { parseUat, type UatTest } from './uat.ts';

/** How far an issue has come, in order. Only a person's new verdict ends it. */
export const GAP_STAGES = ['reported', 'diagnosed', 'planned', 'built'] as const;

export interface UatGap extends Pick<UatTest, 'number' | 'name' | 'expected' | 'reported' | 'line'> {
  stage: (typeof GAP_STAGES)[number];
  /** The debug session that looks for its cause. A plan names it under `closes`. */
  session?: string;
  root_cause?: string;
}

/** The issues that a person has found in a phase and not yet seen mended. */
export function uatGaps(planning: Planning, phase: Phase): UatGap[] {
  const uat = phase.notes.uat === undefined ? undefined : need(planning.read(phase.notes.uat, parseUat));
  if (!uat || uat.isSettled) return [];
  return uat.tests
    .filter(({ result, moved_to }) => result === 'issue' && !moved_to)
    .map(({ number, name, expected, reported, line, debug_session }) => {
      const found = debug_session && attempt(uat.file, () => findDebugSession(planning, debug_session)).value;
      const { slug: session, root_cause } = found || {};
      const plans = phase.plans.filter(
        ({ plan: { value } }) => session && value && !value.superseded && value.closes.includes(session),
      );
      const unplanned = root_cause ? 'diagnosed' : 'reported';
      const stage = plans.length === 0 ? unplanned : plans.every(({ summary }) => summary) ? 'built' : 'planned';
      return { number, name, expected, reported, line, stage, session, root_cause };
    });
}
