import { pushBranch } from '@pan/repo';
import { completePhase, gatePhase, type PhaseBasis, verifyPlanSet } from '@pan/workflow';
import { awaitChecks } from '../ci/checks.ts';
import { classifyRefusal } from '../decide/classify.ts';
import type { Job } from '../decide/decision.ts';
import { commitForGate } from '../engine/commit-for-gate.ts';
import type { Site, SourceOfWork, StepOutcome } from '../source.ts';
import { assignPhase, guardedInPhase, reportInPhase, takeStockOfPhase } from './assign.ts';
import { HeldBasis } from './basis.ts';
import { mergeWave } from './merge.ts';
import { nextForPhases, PHASES, type PhaseWork } from './next.ts';
import { forecastOfPhase, observePhases, type PhaseOptions } from './observe.ts';

/** The roadmap's open phases, each from plan to complete. */
export function phases(options: PhaseOptions = {}): SourceOfWork<PhaseWork> {
  return {
    name: PHASES,
    next: nextForPhases,
    guarded: guardedInPhase,
    reportOf: reportInPhase,
    takeStock: takeStockOfPhase,
    open(site) {
      const { project, branch, allowsWorktrees } = site;
      const basis = new HeldBasis(site);
      return {
        observe: () =>
          observePhases(project, options, { branch: branch.name, foreign: branch.foreign, allowsWorktrees }),
        forecast: () => forecastOfPhase(project),
        async assign(job) {
          await basis.of(job.phase, { withPlans: job.step !== 'plan' });
          return assignPhase(project, job);
        },
        async perform(job) {
          if (job.step === 'ci') return awaitChecks(site);
          if (job.step === 'merge') return mergeWave(site, job, await basis.of(job.phase));
          const outcome = await runGate(site, job, await basis.of(job.phase));
          if (options.ci && outcome.ok && !job.judgeOnly) await pushBranch(project.repo, branch.name);
          return outcome;
        },
      };
    },
  };
}

async function runGate(site: Site, { phase, judgeOnly }: Job, basis: PhaseBasis): Promise<StepOutcome> {
  const { project, branch, began, signal, onCheck } = site;
  await verifyPlanSet(project.planning, phase);
  const refusal = await commitForGate(branch, `chore(${phase}): take in what is left of phase ${phase}`);
  if (refusal) return refusal;
  const leaveOut = branch.untouchedSince(began);
  const report = await (judgeOnly ? gatePhase : completePhase)(project, phase, {
    basis,
    leaveOut,
    signal,
    onEvent: onCheck,
  });
  const { ok, reasons, warnings } = report;
  const isUsers = reasons.every(({ file = '' }) => leaveOut.has(file));
  if (!ok) return { ok, failure: isUsers ? 'users_file' : classifyRefusal(reasons), reasons, report };
  await branch.commit(`docs(${phase}): complete phase ${phase}`);
  const flaky = warnings.filter(({ code }) => code === 'test_flaky');
  return { ok, ...(flaky.length > 0 && { failure: 'flake', reasons: flaky }), report };
}
