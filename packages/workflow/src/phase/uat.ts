import { notApplicable, type Outcome, outcomeOf } from '@pan/gates/reporting';
import { attempt, type UatGap, uatGaps } from '@pan/planning';
import { type PhaseFiles, unreadable } from './context.ts';

const CODE = 'verification_failed';

const FIXES: Record<UatGap['stage'], string> = {
  reported: 'Have it diagnosed, with the verify-phase command and --uat.',
  diagnosed: 'Have its fix planned, with the plan-phase command and --gaps.',
  planned: 'Build the plan that closes it.',
  built: 'Have the person try it again, with the verify-phase command and --uat.',
};

/** No issue that a person has reported is still open. */
export function judgeUat({ project, phase }: PhaseFiles): Outcome {
  const file = phase.notes.uat;
  if (file === undefined) return notApplicable('Nobody has tried the phase by hand.');
  const gaps = attempt(file, () => uatGaps(project.planning, phase));
  const reasons = gaps.error
    ? [unreadable(project, CODE, gaps.error)]
    : gaps.value.map(({ name, reported, stage, line }) => ({
        // Once the fix is built, what is left is a person's step and no gap.
        ...(stage === 'built'
          ? { code: 'approval_missing', message: `The fix for "${name}" waits for a person to try it.` }
          : { code: CODE, message: `A person tried "${name}" and found an issue.` }),
        detail: reported,
        fix: FIXES[stage],
        file: project.inRepo(file),
        line,
      }));
  return outcomeOf({ passed: 'No reported issue is open.', failed: 'A reported issue is open.' }, { reasons });
}
