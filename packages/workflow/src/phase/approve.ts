import { appendToLedger, eventsOf } from '@pan/findings';
import { Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '../open.ts';
import type { PhaseFiles } from './context.ts';
import { codeChangedSince, ledgerKey, markTree, planDigests, plansChangedSince, reportDigest } from './marks.ts';

export interface Approval {
  phase: string;
  /** What the person vouches for: the verifier's questions, and the truths that name no test. */
  approved: string[];
}

/** Records that a person checked what no test or verifier could. It lapses when the code, plans or report change. */
export async function approvePhase(project: Project, name: string, reason?: string): Promise<Approval> {
  const { planning } = project;
  const phase = planning.phase(name);
  const isReady = planning.config().workflow.verifier ? phase.verification : phase.plans.some(({ summary }) => summary);
  if (!isReady) {
    throw new PanError('nothing_to_approve', `Phase ${phase.number} has not been built and verified yet.`, {
      fix: 'Approve it when the gate asks for a person.',
    });
  }
  const tree = await Workbench.use(project.repo, (bench) => markTree(project, bench));
  const seen = { reports: reportDigest(planning, phase), tree, plans: planDigests(planning, phase) };
  await appendToLedger(planning.dir, [{ type: 'approval', phase: ledgerKey(phase), reason, ...seen }]);
  const untested = phase.plans.flatMap(({ plan }) => plan.value?.truths.filter(({ test }) => test === undefined) ?? []);
  const questions = phase.verification?.value?.humanVerification ?? [];
  return { phase: phase.number, approved: [...questions.map(({ test }) => test), ...untested.map(({ text }) => text)] };
}

export async function isApproved({ project, bench, phase, ledger }: PhaseFiles): Promise<boolean> {
  const approval = eventsOf(ledger, 'approval', ledgerKey(phase)).at(-1);
  return (
    approval?.reports === reportDigest(project.planning, phase) &&
    plansChangedSince(project.planning, phase, approval.plans).length === 0 &&
    (await codeChangedSince(project, bench, approval.tree))?.length === 0
  );
}
