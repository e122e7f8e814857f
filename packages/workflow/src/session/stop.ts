import { comparePhaseIds, configValue, type Planning } from '@pan/planning';
import { ownName } from '../agent-name.ts';
import { nextStep, type PhaseStanding } from '../router.ts';
import { standingNow } from '../standing-now.ts';
import { instruction } from './position.ts';

export interface Stop {
  /** Undefined for the main session. */
  agent?: string;
  /** Its last words. */
  said?: string;
  /** The loop started this session for one step, and takes the next itself. */
  unattended?: boolean;
}

/** Each finds a phase's number, and whatever stands where its name would. */
const CLAIMS = [
  /(?:^|[.!] )\W{0,8}phase (\d+(?:\.\d+)*)(?: \([^)\n]{1,80}\)|: (.{1,80}?))?\W{0,5} (?:is |has been )?(?:now )?(?:completed?|done|finished)\b/gim,
  /\b(?:I|we)(?:['’]ve| have)? (?:now )?(?:completed|finished) \W{0,2}phase (\d+(?:\.\d+)*)(?:: ([^.!*\n]{1,80}))?\W{0,2}(?:[.!,]|$)/gim,
];

/** What each agent must leave behind, unless it stops for a reason that its prompt allows. */
const DUTIES = new Map<string, (phase: PhaseStanding, said: string) => string | false>([
  [
    'pan-planner',
    ({ number, plans, plansHold }, said) =>
      plans > 0 &&
      !plansHold &&
      !said.includes('?') &&
      `The plans of phase ${number} fail their checks. Run \`pan verify plan-set ${number}\` and mend what it names.`,
  ],
  [
    'pan-executor',
    // With executors side by side, a plan without a summary may be another's.
    ({ number, plans, unbuilt }, said) =>
      plans > 0 &&
      unbuilt.length === plans &&
      !said.includes('CHECKPOINT_REACHED') &&
      `No plan of phase ${number} has a summary. Write yours where your brief says, or return CHECKPOINT_REACHED.`,
  ],
  [
    'pan-verifier',
    ({ number, plans, unbuilt, verification }) =>
      plans > 0 &&
      unbuilt.length === 0 &&
      (verification === 'missing' || verification === 'unknown') &&
      `Phase ${number} has no usable verification. Write it where your brief says, and run \`pan findings record\`.`,
  ],
]);

/** Why an agent should not stop yet. The caller limits how often it says so. */
export async function unfinishedWork(
  planning: Planning,
  { agent, said = '', unattended }: Stop,
): Promise<string | undefined> {
  const duty = DUTIES.get(ownName(agent) ?? '');
  if (agent === undefined ? unattended : !duty) return undefined;
  const config = planning.config();
  const claimed = CLAIMS.flatMap((claim) => [...said.matchAll(claim)]);
  const advances = configValue(config, 'workflow.auto_advance') === true;
  if (configValue(config, 'workflow.stop_guard') === false || !(duty || advances || claimed.length > 0))
    return undefined;

  const standing = await standingNow(planning);
  const { open } = standing;
  if (!open) return undefined;
  if (duty) {
    // What is written in a worktree comes here only with its merge.
    if (planning.disk.list('.pan/worktrees').folders.length > 0) return undefined;
    const neglected = duty(open, said);
    return neglected ? `${neglected} If that is not your phase, say so and stop.` : undefined;
  }
  const step = nextStep(standing);
  const isOpenPhase = ([, number = '', name = open.name]: RegExpExecArray): boolean =>
    comparePhaseIds(number, open.number) === 0 && name.toLowerCase() === open.name.toLowerCase();
  if (claimed.some(isOpenPhase))
    return `You called phase ${open.number} complete, but the gate has not passed it. ${step.reason} Tell the user that, and that the next step is ${instruction(step)}.`;
  if (!advances || step.needs_person) return undefined;
  return `${step.reason} This project sets workflow.auto_advance, so go on with ${instruction(step)}. If the user asked for something else, say what is left and stop.`;
}
