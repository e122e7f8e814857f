import { tickRequirements } from '../requirements/tick.ts';
import { markComplete } from '../roadmap/progress.ts';
import { writePosition } from '../state/position.ts';
import { parseState } from '../state/state.ts';
import type { Planning } from '../tree/planning.ts';
import { measureProgress, planProgress } from '../tree/progress.ts';
import { applyEdit, type Decision, type Edited, rewrite, today } from './change.ts';
import { positionAt } from './sync.ts';

export interface CompleteOptions {
  /** The ids to tick. */
  requirements: readonly string[];
  /** `2031-05-09`. Today by default. */
  date?: string;
  /** Records the completion elsewhere. It runs once the files are sure to be written, and none is if it fails. */
  record?: () => Promise<void>;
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
): Promise<Edited<Completion>> {
  return applyEdit(planning, () => decideCompletion(planning, phase, options));
}

function decideCompletion(
  planning: Planning,
  name: string,
  { requirements, date = today(), record }: CompleteOptions,
): Decision<Completion> {
  const phase = planning.listing(name);
  const { entry } = phase;
  const phases = planning.phases().map((other) => (other.id === phase.id ? { ...other, ticked: true } : other));
  const later = phases.slice(phases.findIndex(({ id }) => id === phase.id) + 1);
  const next = [...later, ...phases].find(({ ticked }) => !ticked);
  const plans = planProgress(phase);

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
    steps: [...ticks, ...state, ...roadmap],
    first: record,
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
