/** Where a project stands. Plain data. */
export interface Standing {
  hasPhases: boolean;
  /** Every phase has shipped or is parked. */
  betweenMilestones?: boolean;
  /** The first phase of the open milestone that is not complete. */
  open: PhaseStanding | undefined;
}

export interface PhaseStanding {
  number: string;
  name: string;
  plans: number;
  plansHold: boolean;
  /** Ids of the plans that have no summary. */
  unbuilt: string[];
  hasSpecConflict: boolean;
  verification: 'off' | 'missing' | 'unknown' | 'gaps_found' | 'human_needed' | 'passed';
}

const COMMANDS = {
  plan: '/pan:plan-phase',
  execute: '/pan:exec-phase',
  'resolve-conflict': 'pan phase gate',
  verify: '/pan:verify-phase',
  approve: 'pan phase approve',
  complete: 'pan phase complete',
};

export type Action = keyof typeof COMMANDS | 'new-project' | 'milestone-done';

export interface Step {
  action: Action;
  phase: string | null;
  reason: string;
  /** What to run: a `pan` verb, or one of PAN's commands in a host. */
  command: string;
  /** No agent can take this step. */
  needs_person: boolean;
}

/** The one router. It is pure, and it never calls a phase done: `complete` is a request to the gate. */
export function nextStep({ hasPhases, betweenMilestones, open }: Standing): Step {
  if (!hasPhases)
    return {
      action: 'new-project',
      phase: null,
      reason: 'The roadmap has no phases.',
      command: 'pan phase add <name>',
      needs_person: true,
    };
  if (!open)
    return {
      action: 'milestone-done',
      phase: null,
      reason: betweenMilestones ? 'No milestone is open.' : 'Every phase of the milestone is complete.',
      command: betweenMilestones ? 'pan phase add <name>' : 'pan milestone complete <version>',
      needs_person: true,
    };
  const [action, reason] = stepIn(open);
  return {
    action,
    phase: open.number,
    reason: `Phase ${open.number} (${open.name}) ${reason}.`,
    command: `${COMMANDS[action]} ${open.number}`,
    needs_person: action === 'approve' || action === 'resolve-conflict',
  };
}

function stepIn({
  plans,
  plansHold,
  unbuilt,
  hasSpecConflict,
  verification,
}: PhaseStanding): [keyof typeof COMMANDS, string] {
  if (hasSpecConflict) return ['resolve-conflict', 'has a plan that conflicts with a test'];
  if (plans === 0) return ['plan', 'has no plan'];
  if (!plansHold) return ['plan', 'has plans that fail their checks'];
  if (unbuilt.length > 0) return ['execute', `has ${unbuilt.length} of ${plans} plans still to build`];
  if (verification === 'gaps_found') return ['execute', 'has gaps to close'];
  if (verification === 'missing' || verification === 'unknown')
    return ['verify', 'is built and has no usable verification'];
  if (verification === 'human_needed') return ['approve', 'needs a person to check what its verification lists'];
  return ['complete', 'is ready for the gate'];
}
