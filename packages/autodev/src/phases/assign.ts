import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { eventsOf, readLedger } from '@pan/findings';
import { formatReasons } from '@pan/gates';
import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { ceremonyOf, judgePlanSet, type Project, recordVerification, verifyPlanSet } from '@pan/workflow';
import type { Job } from '../decide/decision.ts';
import type { AgentStep } from '../record/unit.ts';
import type { Assignment, Ended } from '../source.ts';

const SESSIONS: Record<AgentStep, { command: string; agent: string; kind: string }> = {
  plan: { command: 'plan-phase', agent: 'pan-planner', kind: 'docs' },
  execute: { command: 'exec-phase', agent: 'pan-executor', kind: 'feat' },
  verify: { command: 'verify-phase', agent: 'pan-verifier', kind: 'docs' },
};

export async function assignPhase(project: Project, job: Job): Promise<Assignment> {
  const { planning } = project;
  const phase = planning.phase(job.phase);
  const { command, agent, kind } = SESSIONS[job.step as AgentStep];
  const plans = phase.plans.filter(({ plan }) => job.step === 'execute' && (!job.plan || plan.value?.id === job.plan));
  const isMending = job.step === 'execute' && job.reasons && !job.plan;
  // A session that builds one plan of several ends without the review.
  const needsReview = async (): Promise<boolean> =>
    phase.plans.length > 1 &&
    ceremonyOf(planning, phase).review !== 'none' &&
    eventsOf(await readLedger(planning.dir), 'review', posix.basename(phase.directory ?? phase.id)).every(
      (review) => review.agent !== 'pan-reviewer',
    );
  const flags = job.plan ? ['--plan', job.plan] : job.step === 'verify' && (await needsReview()) ? ['--review'] : [];
  const what = job.plan
    ? `build plan ${job.plan}`
    : `${job.step === 'execute' ? 'build' : job.step} phase ${job.phase}`;
  return {
    command,
    args: [job.phase, ...flags, '--unattended'],
    notes: notesFor(planning, job),
    agent,
    writesNoCode: job.step !== 'execute',
    section: phase.entry?.section,
    planned: plans.flatMap(({ plan }) => plan.value?.filesModified ?? []).map((path) => project.inRepo(path)),
    subject: isMending ? `fix(${job.phase}): mend phase ${job.phase}` : `${kind}(${job.plan ?? job.phase}): ${what}`,
  };
}

function notesFor(planning: Planning, { phase: name, step, plan, reasons, unmerged }: Job): string | undefined {
  const phase = planning.phase(name);
  const found = step === 'plan' && phase.plans.length > 0 ? judgePlanSet(planning, phase).reasons : reasons;
  if (!found?.length) return undefined;
  const opening = unmerged
    ? `Plan ${plan} was built on the branch ${unmerged}, which could not be merged with the work that is here now. ` +
      'Build it again on top of this work, and take from that branch what is sound.'
    : `${found[0]?.code === 'ci_failed' ? 'CI' : 'The gate'} refused phase ${name}.`;
  const rule = step === 'verify' ? ' A report counts only from a session that changes no code, plan or summary.' : '';
  return `${opening}${rule}\n\n${formatReasons(found)}`;
}

/** The verification is the verifier's alone to write, and what it judges is not. */
export function guardedInPhase({ phase, step }: Job, planning: Planning): string[] {
  const { verificationFile, planFiles = [] } = planning.findPhase(phase) ?? {};
  if (step === 'verify') return planFiles.flatMap(({ file, summary }) => (summary ? [file, summary] : file));
  return verificationFile ? [verificationFile] : [];
}

export function reportInPhase({ phase, step }: Job, planning: Planning): string | undefined {
  return step === 'verify' ? planning.findPhase(phase)?.verificationFile : undefined;
}

export async function takeStockOfPhase({ phase, step, plan, unbuilt }: Job, { place, since }: Ended): Promise<boolean> {
  const { planning } = place;
  if (step === 'plan') {
    const { reasons } = await verifyPlanSet(planning, phase);
    return reasons.length === 0 && planning.listing(phase).planFiles.some(({ summary }) => !summary);
  }
  const { verificationFile, plans } = planning.phase(phase);
  if (step === 'verify') {
    const isNew = verificationFile !== undefined && statSync(planning.disk.path(verificationFile)).mtimeMs >= since;
    return isNew && record(place, phase);
  }
  // A session that only mends has no file to leave.
  const wanted = plan ? [plan] : unbuilt;
  return !wanted || plans.some((own) => own.summary && wanted.includes(own.plan.value?.id ?? ''));
}

/** A report that cannot be recorded is for the gate to refuse. */
function record(project: Project, phase: string): Promise<boolean> {
  return recordVerification(project, phase).then(
    () => true,
    (error) => (error instanceof PanError && !error.code.startsWith('git_') ? false : Promise.reject(error)),
  );
}
