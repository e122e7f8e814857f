import { type EventOf, eventsOf, type Finding, type LedgerEvent } from '@pan/findings';
import {
  type Concern,
  normalisePhaseId,
  type Phase,
  type Planning,
  type Requirements,
  requirementsOfPhase,
  type TracedRequirement,
  type TracedTruth,
  traceRequirements,
  type Verification,
} from '@pan/planning';
import type { DescribedCommit } from '@pan/repo';
import { type Bill, billOf, plainPhase, type Row } from '@pan/usage';
import type { FindingsByPhase, PhaseReport } from '@pan/workflow';
import { livePlansOf } from '@pan/workflow';
import { ledgerKey } from '@pan/workflow/steps';
import { evidenceOf } from './evidence.ts';

/** `ticked`: the roadmap says complete, and no gate on record does. `passed`: the gate did, and CI has yet to. */
export type PhaseState =
  'complete' | 'forced' | 'ticked' | 'passed' | 'needs_person' | 'refused' | 'started' | 'planned' | 'pending';

export interface Judgement {
  at: string;
  report: PhaseReport;
}

/** All that is known of one phase, from its requirements to its cost. */
export interface PhaseAccount {
  number: string;
  name: string;
  goal?: string | undefined;
  state: PhaseState;
  requirements: TracedRequirement[];
  /** The truths that belong to none of those. */
  otherTruths: TracedTruth[];
  plans: { id: string; objective?: string | undefined; isBuilt: boolean; problem?: string | undefined }[];
  /** The plans that were edited after the gate ran, so that its result says nothing of them. */
  editedPlans: string[];
  commits: DescribedCommit[];
  /** The gate's last report in the run, unless the phase was completed after it. */
  gate?: Judgement | undefined;
  completedAt?: string | undefined;
  verification?: Verification | undefined;
  reviews: Pick<EventOf<'review'>, 'agent' | 'verdict'>[];
  findings: Finding[];
  concerns: Concern[];
  bill: Bill;
}

/** What is read once for all phases. */
export interface Records {
  planning: Planning;
  requirements: Requirements | undefined;
  ledger: LedgerEvent[];
  findingsOf: FindingsByPhase;
  costs: Row[];
  costsByPhase: Map<string, Row[]>;
}

/** What a run adds to what the planning files say. */
export interface Work {
  isStarted?: boolean;
  gate?: Judgement | undefined;
  commits?: DescribedCommit[];
}

export function accountOf(records: Records, name: string, work: Work = {}): PhaseAccount {
  const { planning, ledger, requirements: all } = records;
  // A run may work on what the roadmap does not list, or no longer does.
  const phase = normalisePhaseId(name) && planning.findPhase(name) ? planning.phase(name) : undefined;
  const completion = phase?.ticked ? eventsOf(ledger, 'completion', ledgerKey(phase)).at(-1) : undefined;
  const override = phase && eventsOf(ledger, 'override', ledgerKey(phase)).at(-1);
  const isForced = Boolean(completion && override?.refused.length && override.batch === completion.batch);
  // A person may have completed the phase since the run left it.
  const gate = isForced || (completion && !work.gate?.report.ok) ? undefined : work.gate;
  const shared = {
    commits: work.commits ?? [],
    gate,
    bill: billOf(records.costsByPhase.get(plainPhase(name)) ?? []),
  };
  if (!phase) {
    const nothing = { requirements: [], otherTruths: [], plans: [], editedPlans: [], reviews: [], findings: [] };
    return { number: name, name: '', state: stateOf(gate, 'complete'), ...shared, ...nothing, concerns: [] };
  }

  const { resultOf, editedPlans } = evidenceOf(records, phase, gate, isForced ? undefined : completion);
  const plans = livePlansOf(phase);
  const requirements = traceRequirements({
    ids: requirementsOfPhase(planning, phase),
    requirements: all,
    plans,
    resultOf,
  });
  const traced = new Set(requirements.flatMap(({ truths }) => truths.map(({ plan, truth }) => plan + truth)));
  const ownerless = plans.map((plan) => ({
    ...plan,
    requirements: ['OTHER'],
    truths: plan.truths.filter(({ text }) => !traced.has(plan.id + text)).map((truth) => ({ ...truth, covers: [] })),
  }));
  const reviews = new Map(eventsOf(ledger, 'review', ledgerKey(phase)).map(({ agent, verdict }) => [agent, verdict]));
  const ticked = isForced ? 'forced' : completion ? 'complete' : 'ticked';
  // A tick with no completion behind it does not outweigh a refusal.
  const isTicked = phase.ticked && (completion !== undefined || gate?.report.ok !== false);
  return {
    number: phase.id,
    name: phase.name,
    goal: phase.entry?.goal,
    state: isTicked ? ticked : gate || work.isStarted ? stateOf(gate, 'passed') : progressOf(phase),
    ...shared,
    requirements,
    otherTruths: traceRequirements({ ids: ['OTHER'], plans: ownerless, resultOf }).flatMap(({ truths }) => truths),
    plans: phase.plans
      .filter(({ plan }) => !plan.value?.superseded)
      .map(({ id, plan, summary }) => ({
        id,
        objective: plan.value?.objective,
        isBuilt: summary !== undefined,
        problem: (plan.error ?? summary?.error)?.message,
      })),
    editedPlans,
    completedAt: completion?.at,
    verification: phase.verification?.value,
    reviews: [...reviews].map(([agent, verdict]) => ({ agent, verdict })),
    findings: records.findingsOf(phase),
    concerns: phase.plans.flatMap(({ summary }) => summary?.value?.concerns ?? []),
  };
}

export function isDone({ state }: PhaseAccount): boolean {
  return state === 'complete' || state === 'forced' || state === 'ticked';
}

function stateOf(gate: Judgement | undefined, ifPassed: PhaseState): PhaseState {
  if (!gate) return 'started';
  if (gate.report.ok) return ifPassed;
  return gate.report.verdict === 'human_needed' ? 'needs_person' : 'refused';
}

function progressOf({ plans }: Phase): PhaseState {
  if (plans.some(({ summary }) => summary)) return 'started';
  return plans.length > 0 ? 'planned' : 'pending';
}
