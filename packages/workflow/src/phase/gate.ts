import { defaultGates, type Gate, judge, notApplicable, type Outcome, type Reason, type Report } from '@pan/gates';
import type { MutationGateOptions } from '@pan/gates/mutation';
import { Workbench } from '@pan/repo';
import { knowsAnyPlan } from '../basis/basis.ts';
import { judgeFindings } from '../findings/gate.ts';
import { mutationGate, withMutation } from '../mutation/gate.ts';
import type { Project } from '../open.ts';
import type { PhaseContext } from './context.ts';
import { judgeFreshness } from './freshness.ts';
import { judgeLoosening } from './loosening.ts';
import { markTree } from './marks.ts';
import { changedSinceChecked, judgePlanSet, staleCheck } from './plan-set.ts';
import { noteGateRun } from './since-judged.ts';
import { judgeSummaries } from './summaries.ts';
import { type PhaseOptions, readTerms, type Terms } from './terms.ts';
import { judgeUat } from './uat.ts';
import { judgeVerification } from './verification.ts';

export interface PhaseReport extends Report {
  phase: string;
  /** The verifier's word, lowered by what code measured. Nothing raises it. */
  verdict: 'passed' | 'human_needed' | 'gaps_found';
}

/** Decides whether a phase is done. It writes nothing. The code of the commit `head` stands in for the working tree's. */
export function gatePhase(
  project: Project,
  name: string,
  { head, tellRouter, ...options }: PhaseOptions & { head?: string } = {},
): Promise<PhaseReport> {
  const work = async (bench: Workbench): Promise<PhaseReport> => {
    const report = await judgePhase(await readTerms(project, bench, name, options));
    if (tellRouter) await noteGateRun(project.planning, report, await markTree(project, bench));
    return report;
  };
  return Workbench.use(project.repo, work, { head });
}

export async function judgePhase({
  context,
  config,
  isApproved,
  judging,
  triesMutants,
  onMutants,
}: Terms): Promise<PhaseReport> {
  const isRequired = config.applied.workflow.verifier;
  const mutation = (after: MutationGateOptions): Gate =>
    mutationGate(config.applied, { ...after, onRun: onMutants }, context.ledger);
  const gates: Gate[] = [
    { name: 'plans', run: () => judgePlans(context) },
    { name: 'summaries', run: () => judgeSummaries(context) },
    { name: 'verification', run: () => judgeVerification(context, { isRequired, isApproved }) },
    { name: 'uat', run: () => judgeUat(context) },
    { name: 'freshness', run: () => (isRequired ? judgeFreshness(context) : notApplicable('The verifier is off.')) },
    { name: 'findings', run: () => judgeFindings(context) },
    { name: 'policy', run: ({ permits }) => judgeLoosening(context, permits, config) },
    ...(triesMutants ? withMutation(defaultGates(), mutation) : defaultGates()),
  ];
  const report = await judge(context.bench, context.footing.base, { ...judging, gates });
  const awaitsPerson = report.reasons.every(({ code }) => code === 'approval_missing');
  const verdict = report.ok ? 'passed' : awaitsPerson ? 'human_needed' : 'gaps_found';
  return { ...report, phase: context.phase.number, verdict };
}

function judgePlans({ project, phase, ledger, footing }: PhaseContext): Outcome {
  const { fact, reasons, warnings } = judgePlanSet(project.planning, phase);
  const inRepo = (reason: Reason): Reason => ({ ...reason, file: reason.file && project.inRepo(reason.file) });
  const found = { reasons: reasons.map(inRepo), warnings: warnings.map(inRepo) };
  if (phase.plans.length > 0 && !knowsAnyPlan(footing)) {
    found.warnings.push({
      code: 'base_unpinned',
      message:
        'Git has not seen these plans and the phase was not started, so work that is already committed may lie before its base.',
      fix: 'Before the work on a phase begins, commit its plans or run `pan phase start`.',
    });
  }
  const changed = changedSinceChecked(project.planning, phase, ledger);
  if (reasons.length > 0 || changed?.length === 0) return { fact, ...found };
  const stale = staleCheck(phase, changed);
  // The gate has just run the checks itself, so plans that nobody checked before only warn.
  if (!changed) return { fact, warnings: [...found.warnings, stale] };
  return { fact: { status: 'failed', evidence: stale.message }, ...found, reasons: [stale] };
}
