import { type Decision, type History, type Job, run, stop } from '../decide/decision.ts';
import { escalationAfter, POLICIES, remedyFor } from '../decide/policies.ts';
import type { Merge, Unit } from '../record/unit.ts';
import type { PhaseWork } from './next.ts';
import { nextBatch } from './schedule.ts';

/** The merge of the branches that were built and have not been tried. */
export function pendingMerge(phase: string, { pending }: PhaseWork, { all }: History): Decision | undefined {
  const built = pending.flatMap(({ id: plan }) => {
    const { branch, delivered, end_commit: commit } = lastBuild(all, plan) ?? {};
    return branch && delivered && commit && !lastMerge(all, plan) ? { plan, branch, commit } : [];
  });
  return built.length > 0 ? run({ phase, step: 'merge', built }) : undefined;
}

export function nextBuild(phase: string, work: PhaseWork, { all, recent }: History): Decision {
  // A plan gets one branch. If that would not merge, it is built again on top of those that did.
  const plans = work.pending.map((plan) => (lastMerge(all, plan.id) ? { ...plan, alone: true as const } : plan));
  const batch = nextBatch(plans, work.width);
  const jobs = batch.map(({ id: plan }): Job => {
    const job = { phase, step: 'execute', plan } as const;
    const refused = lastMerge(all, plan);
    if (refused) return { ...job, reasons: refused.reasons, unmerged: refused.branch };
    // Work that was begun on a branch goes on there.
    if (batch.length > 1 || lastBuild(all, plan)?.branch) return { ...job, branch: `${work.branch}-${plan}` };
    const isOneSession = work.standing.open?.plans === 1 || (work.lean && all.every((unit) => !unit.plan));
    return isOneSession ? { phase, step: 'execute', unbuilt: work.pending.map(({ id }) => id) } : job;
  });

  const asked = recent.findLast(({ step, ok }) => step === 'execute' && ok);
  const waiting = batch.find(({ id, hasCheckpoint }) => hasCheckpoint && (asked?.plan ?? id) === id);
  if (waiting && asked && !asked.delivered)
    return stop('needs_human', `Plan ${waiting.id} has a checkpoint for a person. The agent said: ${asked.said}`);
  const ids = batch.map(({ id }) => id).join(', ');
  return untilDelivered(jobs, recent, `Phase ${phase} still has no summary for plan ${ids}.`);
}

/** Runs the jobs, unless one has used up its tries without leaving its file. */
export function untilDelivered(jobs: readonly Job[], units: readonly Unit[], lack: string): Decision {
  const misses = (job: Job): number => {
    const tries = units.filter(({ step, plan, ok }) => ok && step === job.step && plan === job.plan);
    return tries.length - 1 - tries.findLastIndex(({ delivered }) => delivered);
  };
  const most = Math.max(...jobs.map(misses));
  if (most > 0 && !remedyFor('undelivered', most))
    return stop(POLICIES.undelivered.otherwise, `${lack} ${most} sessions have ended without changing that.`);
  return run(...jobs.map((job) => ({ ...job, escalation: escalationAfter(Array(misses(job)).fill('undelivered')) })));
}

function lastBuild(units: readonly Unit[], plan: string): Unit | undefined {
  return units.findLast((unit) => unit.step === 'execute' && unit.plan === plan);
}

function lastMerge(units: readonly Unit[], plan: string): Merge | undefined {
  return units.flatMap(({ merges = [] }) => merges).findLast((merge) => merge.plan === plan);
}
