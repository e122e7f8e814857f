import { appendToLedger, eventsOf, type LedgerEvent, readLedger } from '@pan/findings';
import { type Gate, judge, outcomeOf, type Reason, type Report, tests } from '@pan/gates';
import { count } from '@pan/page/words';
import {
  type ArchivedMilestone,
  type ArchiveOptions,
  archiveMilestone,
  isHalfArchived,
  milestonePhases,
  type Phase,
} from '@pan/planning';
import { Workbench } from '@pan/repo';
import type { Project } from './open.ts';
import { isApproved } from './phase/approve.ts';
import { type CompleteOptions, commitWritten, labelOf, requireReason } from './phase/complete.ts';
import { ledgerKey } from './phase/marks.ts';
import { judgeSummaries } from './phase/summaries.ts';
import { judgeVerification } from './phase/verification.ts';
import { policyOf } from './policy.ts';

export type MilestoneOptions = ArchiveOptions & Pick<CompleteOptions, 'forceBecause' | 'commit' | 'signal' | 'onEvent'>;

export type MilestoneReport = Report &
  ({ completed: false } | { completed: true; milestone: ArchivedMilestone; overridden: Reason[]; changed: string[] });

/** Ships a milestone if every phase of it is complete and the whole suite passes now. A refusal writes nothing. */
export async function completeMilestone(
  project: Project,
  version: string,
  { forceBecause, commit, signal, onEvent, ...archive }: MilestoneOptions = {},
): Promise<MilestoneReport> {
  const { planning } = project;
  requireReason(forceBecause);
  // The phases were judged before the archive began, and may since have moved into it.
  const isResumed = isHalfArchived(planning, version);
  const phases = isResumed ? [] : milestonePhases(planning, version).map(({ id }) => planning.phase(id));
  const ledger = await readLedger(planning.dir);
  const report = await Workbench.use(project.repo, async (bench) => {
    const complete: Gate = {
      name: 'phases',
      async run() {
        const faults = await Promise.all(phases.map((phase) => faultsOf(project, bench, phase, ledger)));
        const evidence = `${faults.filter(({ length }) => length === 0).length} of ${count(phases.length, 'phase')} complete.`;
        return outcomeOf({ passed: evidence, failed: evidence }, { reasons: faults.flat() });
      },
    };
    // Against the empty tree, no failure can plead that it was there before.
    const base = { commit: await project.repo.resolve('HEAD'), tree: await bench.tree(undefined) };
    const policy = policyOf(project, planning.config());
    const gates = isResumed ? [tests()] : [complete, tests()];
    return judge(bench, base, { gates, include: () => false, policy, signal, onEvent });
  });
  signal?.throwIfAborted();
  if (!report.ok && forceBecause === undefined) return { ...report, completed: false };
  if (forceBecause !== undefined && !isResumed) {
    await appendToLedger(planning.dir, [
      { type: 'override', phase: `milestone ${version}`, reason: forceBecause, refused: report.reasons.map(labelOf) },
    ]);
  }
  const { changed, ...milestone } = await archiveMilestone(planning, version, archive);
  if (commit) await commitWritten(planning, `docs: ship ${milestone.version}`, changed);
  return { ...report, milestone, changed, ok: true, completed: true, reasons: [], overridden: report.reasons };
}

/** A tick alone is anybody's word. It needs the gate's record behind it, or else the summaries and a verification. */
async function faultsOf(project: Project, bench: Workbench, phase: Phase, ledger: LedgerEvent[]): Promise<Reason[]> {
  const { planning } = project;
  const incomplete = (message: string): Reason[] => [
    {
      code: 'phase_incomplete',
      message,
      fix: `Run \`pan phase complete ${phase.number}\`.`,
      file: project.inRepo(planning.file('roadmap') ?? ''),
      line: phase.entry?.line,
    },
  ];
  if (!phase.ticked) return incomplete(`Phase ${phase.number} is not complete.`);
  if (eventsOf(ledger, 'completion', ledgerKey(phase)).length > 0) return [];
  if (phase.plans.length === 0)
    return incomplete(`Phase ${phase.number} is ticked, but has no plan and never passed the gate.`);
  const context = { project, bench, phase, ledger };
  const terms = { isRequired: planning.config().workflow.verifier, isApproved: await isApproved(context) };
  return [judgeSummaries(context), judgeVerification(context, terms)].flatMap(({ reasons = [] }) => reasons);
}
