import { parsePlan } from '../plan/plan.ts';
import { sameId } from '../requirements/ids.ts';
import { tickRequirements } from '../requirements/tick.ts';
import { markComplete } from '../roadmap/progress.ts';
import { type Position, writePosition } from '../state/position.ts';
import { parseState } from '../state/state.ts';
import type { PhaseListing } from '../tree/listing.ts';
import type { Phase, Planning } from '../tree/planning.ts';
import { builtPlans, livePlans, measureProgress } from '../tree/progress.ts';
import { applyEdit, type Decision, rewrite, today } from './change.ts';

export interface CompleteOptions {
  /** The ids to tick. */
  requirements: readonly string[];
  /** `2031-05-09`. Today by default. */
  date?: string;
}

export interface Completion {
  completed_phase: string;
  phase_name: string;
  plans_executed: string;
  next_phase: string | null;
  next_phase_name: string | null;
  is_last_phase: boolean;
  date: string;
  roadmap_updated: boolean;
  state_updated: boolean;
  requirements_updated: boolean;
}

/** Records a phase as complete. It does not judge: the caller has run the gate. */
export function completePhase(
  planning: Planning,
  phase: string,
  options: CompleteOptions,
): Promise<Completion & { changed: string[] }> {
  return applyEdit(planning, () => decideCompletion(planning, phase, options));
}

/** The dry run of `completePhase`. */
export function decideCompletion(
  planning: Planning,
  name: string,
  { requirements, date = today() }: CompleteOptions,
): Decision<Completion> {
  const phase = planning.listing(name);
  const { entry } = phase;
  const phases = planning.phases().map((other) => (other.id === phase.id ? { ...other, ticked: true } : other));
  const later = phases.slice(phases.findIndex(({ id }) => id === phase.id) + 1);
  const next = [...later, ...phases].find(({ ticked }) => !ticked);
  const plans = { done: builtPlans(phase).map(({ id }) => id), total: livePlans(phase).length };

  const ticks =
    requirements.length === 0
      ? []
      : rewrite(planning, 'requirements', (text, file) => tickRequirements(text, file, requirements));
  const state = rewrite(planning, 'state', (text, file) => {
    // Completing a phase again must not pull the state back from wherever work has gone since.
    if (phase.ticked && (!next || parseState(text, file).currentPhase !== phase.id)) return text;
    const activity = { date, text: `Phase ${phase.number} complete` };
    return writePosition(text, file, { ...positionAt(next), activity, progress: measureProgress(phases) });
  });
  const roadmap = entry ? rewrite(planning, 'roadmap', (text) => markComplete(text, entry, plans, date)) : [];
  return {
    // The roadmap's tick is what makes a phase complete, so it goes last: a run that is cut short is still to do.
    writes: [...ticks, ...state, ...roadmap],
    result: {
      completed_phase: phase.number,
      phase_name: phase.name,
      plans_executed: `${plans.done.length}/${plans.total}`,
      next_phase: next?.number ?? null,
      next_phase_name: next?.name ?? null,
      is_last_phase: next === undefined,
      date,
      roadmap_updated: roadmap.length > 0,
      state_updated: state.length > 0,
      requirements_updated: ticks.length > 0,
    },
  };
}

function positionAt(next: PhaseListing | undefined): Omit<Position, 'progress'> {
  if (!next) return { status: { text: 'Milestone complete', keyword: 'completed' } };
  const total = livePlans(next).length;
  const status =
    total > 0 ? { text: 'Ready to execute', keyword: 'executing' } : { text: 'Ready to plan', keyword: 'planning' };
  return { phase: next, plan: { current: undefined, total }, status };
}

/** The ids that the roadmap or the traceability table gives to a phase. */
export function requirementsOfPhase(planning: Planning, phase: PhaseListing): string[] {
  if (phase.entry?.requirements.length) return phase.entry.requirements;
  const rows = planning.requirements()?.traceability ?? [];
  return [...new Set(rows.filter(({ phases }) => phases.includes(phase.id)).flatMap(({ ids }) => ids))];
}

/** The requirements that completing this phase finishes: none that an unbuilt plan or an unfinished phase still lists. */
export function requirementsFinishedBy(planning: Planning, phase: Phase): string[] {
  const listed = (of: Phase, built: boolean): string[] =>
    of.plans.flatMap(({ plan: { value }, summary }) =>
      value && !value.superseded && !!summary === built ? value.requirements : [],
    );
  const others = planning.phases().filter(({ id, ticked }) => id !== phase.id && !ticked);
  const rows = planning.requirements()?.traceability ?? [];
  const unfinished = new Set(others.map(({ id }) => id));
  const pending = [
    ...listed(phase, false),
    ...rows.filter(({ phases }) => phases.some((id) => unfinished.has(id))).flatMap(({ ids }) => ids),
    ...others.flatMap(({ entry }) => entry?.requirements ?? []),
    ...others.flatMap(({ planFiles }) =>
      planFiles.flatMap(({ file, superseded }) =>
        superseded ? [] : (planning.read(file, parsePlan).value?.requirements ?? []),
      ),
    ),
  ];
  const own = new Set([...requirementsOfPhase(planning, phase), ...listed(phase, true)]);
  return [...own].filter((id) => !pending.some((other) => sameId(id, other)));
}
