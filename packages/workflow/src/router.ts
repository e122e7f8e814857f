import type { TreeMark } from '@pan/findings';
import type { UatGap } from '@pan/planning';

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
  /** `missing` too if the plans have changed since it was recorded. */
  verification: 'off' | 'missing' | 'unknown' | 'gaps_found' | 'human_needed' | 'passed';
  /** Whose open findings block the phase. Only that judge, or a person, can close them. */
  blockedBy?: string[];
  /** The code that was last verified, and the refusals with which the gate lowered its verdict. */
  verified?: { tree: TreeMark; codes: string[] } | undefined;
  /** The codes of the faults for which the gate refused the work as it now stands. */
  refusedFor?: string[] | undefined;
  /** How far the least advanced of the issues that a person reported has come. */
  uat?: UatGap['stage'] | undefined;
}

/** Each step is one of PAN's commands in a host, or a `pan` verb. */
const STEPS = {
  'new-project': { prompt: 'new-project', needsPerson: true },
  'milestone-new': { prompt: 'milestone-new', needsPerson: true },
  'milestone-done': { prompt: 'milestone-done', needsPerson: true },
  plan: { prompt: 'plan-phase', needsPerson: false },
  execute: { prompt: 'exec-phase', needsPerson: false },
  verify: { prompt: 'verify-phase', needsPerson: false },
  uat: { prompt: 'verify-phase', needsPerson: true },
  'resolve-conflict': { verb: 'phase gate', needsPerson: true },
  approve: { verb: 'phase approve', needsPerson: true },
  complete: { verb: 'phase complete', needsPerson: false },
};

export type Action = keyof typeof STEPS;

export interface Step {
  action: Action;
  phase: string | null;
  reason: string;
  /** What to run: a `pan` verb, or one of PAN's commands in a host. */
  command: string;
  /** In the second case, that command apart from any host's spelling. */
  prompt: { name: string; args: string[] } | null;
  /** No agent can take this step. */
  needs_person: boolean;
}

/** The one router. It is pure, and it never calls a phase done: `complete` is a request to the gate. */
export function nextStep({ hasPhases, betweenMilestones, open }: Standing): Step {
  if (!hasPhases) return step('new-project', 'There is no roadmap with phases yet.');
  if (betweenMilestones) return step('milestone-new', 'No milestone is open.');
  if (!open)
    return step('milestone-done', 'Every phase of the milestone is complete, so it can be audited and closed.');
  const [action, reason, ...flags] = stepIn(open);
  return step(action, `Phase ${open.number} (${open.name}) ${reason}.`, [open.number, ...flags]);
}

/** The step as one host spells it. */
export function spellStep(step: Step, invocation: (command: string) => string): Step {
  return step.prompt ? { ...step, command: [invocation(step.prompt.name), ...step.prompt.args].join(' ') } : step;
}

function step(action: Action, reason: string, args: string[] = []): Step {
  const way = STEPS[action];
  return {
    action,
    phase: args[0] ?? null,
    reason,
    command: ['prompt' in way ? `/pan:${way.prompt}` : `pan ${way.verb}`, ...args].join(' '),
    prompt: 'prompt' in way ? { name: way.prompt, args } : null,
    needs_person: way.needsPerson,
  };
}

function stepIn(phase: PhaseStanding): [action: Action, reason: string, ...flags: string[]] {
  const { plans, plansHold, unbuilt, hasSpecConflict, verification, uat, blockedBy = [], refusedFor = [] } = phase;
  if (hasSpecConflict) return ['resolve-conflict', 'has a plan that conflicts with a test'];
  if (uat === 'reported') return ['uat', 'has reported issues whose cause is not known', '--uat'];
  if (uat === 'diagnosed') return ['plan', 'has reported issues that no plan closes', '--gaps'];
  if (plans === 0) return ['plan', 'has no plan'];
  if (!plansHold) return ['plan', 'has plans that fail their checks'];
  if (unbuilt.length > 0 && blockedBy.includes('pan-plan-checker'))
    return ['plan', 'has findings on its plans to mend'];
  if (unbuilt.length > 0) return ['execute', `has ${unbuilt.length} of ${plans} plans still to build`];
  if (refusedFor.length > 0) return ['execute', `was refused by the gate, for ${refusedFor.join(', ')}`];
  if (uat === 'built') return ['uat', 'has fixes for a person to try', '--uat'];
  if (verification === 'gaps_found') return ['execute', 'has gaps to close'];
  if (blockedBy.length > 0) return ['execute', 'has findings to mend'];
  if (verification === 'missing' || verification === 'unknown')
    return ['verify', 'is built and has no usable verification'];
  if (verification === 'human_needed') return ['approve', 'needs a person to check what its verification lists'];
  return ['complete', 'is ready for the gate', '--commit'];
}
