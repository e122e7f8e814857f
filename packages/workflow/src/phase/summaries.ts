import { type Outcome, outcomeOf, type Reason } from '@pan/gates';
import { count } from '@pan/page/words';
import type { Phase } from '@pan/planning';
import { newPhaseFile } from '@pan/planning';
import { type PhaseFiles, unreadable } from './context.ts';

/** Every plan has a summary, and none of them says that the work is unfinished. */
export function judgeSummaries(context: PhaseFiles): Outcome {
  const plans = context.phase.plans.filter(({ plan }) => !plan.value?.superseded);
  const reasons = plans.flatMap((entry) => faultOf(context, entry) ?? []);
  if (plans.length === 0) return { fact: { status: 'failed', evidence: 'The phase has no plan.' } };
  const evidence = `${plans.length - reasons.length} of ${count(plans.length, 'plan')} built.`;
  return outcomeOf({ passed: evidence, failed: evidence }, { reasons });
}

const UNFINISHED = /^(blocked|failed|partial|incomplete|in.progress|checkpoint)/i;

function faultOf({ project, phase }: PhaseFiles, { id, plan, summary }: Phase['plans'][number]): Reason | undefined {
  if (!summary) {
    const fix = `Build the plan, then write ${newPhaseFile(project.planning, phase, id, 'summary')}.`;
    return { code: 'summary_missing', message: `Plan ${id} has no summary.`, fix, file: project.inRepo(plan.file) };
  }
  if (summary.error) return unreadable(project, 'summary_missing', summary.error);
  const { blockedBySpecConflict, selfCheck, status = '' } = summary.value;
  const file = project.inRepo(summary.file);
  if (blockedBySpecConflict) {
    const fix = 'A person reads the summary and decides whether the plan or the test is right.';
    return { code: 'summary_missing', message: `Plan ${id} was stopped because it conflicts with a test.`, fix, file };
  }
  if (selfCheck !== 'failed' && !UNFINISHED.test(status)) return undefined;
  const says = selfCheck === 'failed' ? 'that its self-check failed' : `"status: ${status}"`;
  return {
    code: 'summary_missing',
    message: `The summary of plan ${id} says ${says}.`,
    fix: 'Finish the plan, then bring its summary up to date.',
    file,
  };
}
