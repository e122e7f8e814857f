import { type Phase, type Planning, phaseFacts } from '@pan/planning';
import { livePlansOf } from './live-plans.ts';

/** The most that a small phase may have. One session holds that much with room to spare. */
const SMALL = { plans: 2, tasks: 4, files: 8 };

export interface CeremonyFlags {
  deepReview?: boolean | undefined;
  skipReview?: boolean | undefined;
  /** Leaves out the review and the added tests. */
  fast?: boolean | undefined;
}

/** Which steps a phase gets. The gate is not among them: every phase ends there. */
export interface Ceremony {
  ceremony: 'sized' | 'full';
  /** One session builds the plans itself, and the review gets one round of fixes. */
  lean: boolean;
  /** Why the phase is lean, or is not. */
  why: string;
  research: boolean;
  /** How often the plan checker may run. Between two checks comes one revision. */
  plan_checks: number;
  validation: boolean;
  /** The branch to build on, if the project gives each phase or milestone its own. */
  branch: string | null;
  parallel: boolean;
  phase_tests: boolean;
  review: 'none' | 'standard' | 'deep';
  fix_rounds: number;
  verifier: boolean;
}

export function ceremonyOf(planning: Planning, phase: Phase, flags: CeremonyFlags = {}): Ceremony {
  const { workflow, model_profile, parallelization } = planning.config();
  const isFull = workflow.ceremony === 'full' || model_profile === 'quality';
  const obstacle = isFull ? 'The project asks for the full ceremony.' : whyNotSmall(phase);
  const lean = obstacle === undefined;
  const isUnreviewed = flags.skipReview || flags.fast;
  return {
    ceremony: isFull ? 'full' : 'sized',
    lean,
    why: obstacle ?? 'The phase is small.',
    research: workflow.research,
    plan_checks: workflow.plan_check ? (isFull ? 3 : 2) : 0,
    validation: workflow.nyquist_validation,
    branch: phaseFacts(planning, phase.id).branch_name as string | null,
    parallel: parallelization,
    phase_tests: !lean && !flags.fast,
    review: flags.deepReview ? 'deep' : isUnreviewed ? 'none' : 'standard',
    fix_rounds: lean ? 1 : 2,
    verifier: workflow.verifier,
  };
}

function whyNotSmall(phase: Phase): string | undefined {
  const plans = livePlansOf(phase);
  if (plans.length === 0) return 'The phase has no plan to size it by.';
  if (phase.notes.design) return 'The phase has a design.';
  if (plans.some(({ autonomous }) => !autonomous)) return 'A plan has a checkpoint.';
  const size = {
    plans: plans.length,
    tasks: plans.flatMap(({ tasks }) => tasks).length,
    files: new Set(plans.flatMap(({ filesModified, filesDeleted }) => [...filesModified, ...filesDeleted])).size,
  };
  const over = (['plans', 'tasks', 'files'] as const).find((measure) => size[measure] > SMALL[measure]);
  return over && `The phase has ${size[over]} ${over}, and a small one has at most ${SMALL[over]}.`;
}
