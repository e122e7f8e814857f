import type { Finding } from '@pan/findings';
import { blocks, eventsOf, type LedgerEvent, readLedger } from '@pan/findings';
import { entryText, milestonePhases, normaliseVersion, type Phase, type Planning } from '@pan/planning';
import { findingsByPhase } from '../findings/of-phase.ts';
import { ledgerKey } from '../phase/marks.ts';
import { verdictOf } from '../phase/verification.ts';
import { type AuditedRequirement, auditRequirements } from './requirements.ts';
import { auditWiring, type Wiring } from './wiring.ts';

const UNMET = {
  orphaned: 'belongs to no phase',
  unbuilt: 'is in no plan that was built',
  partial: 'is built, in a phase that is not complete',
};

export interface Audit extends Wiring {
  milestone: string;
  status: 'passed' | 'tech_debt' | 'gaps_found';
  gaps: string[];
  /** What is known and was let through. */
  debt: string[];
  phases: { number: string; name: string; goal: string | null; complete: boolean; summaries: string[] }[];
  requirements: AuditedRequirement[];
}

/** Whether a milestone delivered what it promised. `reported` adds the gaps that a checker found; nothing takes one away. */
export async function auditMilestone(
  planning: Planning,
  version?: string,
  reported: readonly string[] = [],
): Promise<Audit> {
  const named = version ?? planning.needRoadmap().milestone?.version ?? 'v1.0';
  const phases = milestonePhases(planning, named).map(({ id }) => planning.phase(id));
  const ledger = await readLedger(planning.dir);
  const findingsOf = findingsByPhase(planning, ledger);
  const requirements = auditRequirements(planning, phases);
  const gaps = [
    ...phases.flatMap((phase) => [...gapsIn(planning, phase, ledger, findingsOf(phase))]),
    ...requirements.flatMap(({ id, status }) => (status === 'satisfied' ? [] : `${id} ${UNMET[status]}.`)),
    ...reported.map((gap) => entryText(gap, 'gap')),
  ];
  const debt = phases.flatMap((phase) =>
    [...debtIn(phase, ledger, findingsOf(phase))].map((one) => `Phase ${phase.number}: ${one}`),
  );
  return {
    milestone: normaliseVersion(named),
    status: gaps.length > 0 ? 'gaps_found' : debt.length > 0 ? 'tech_debt' : 'passed',
    gaps,
    debt,
    phases: phases.map(({ number, name, entry, ticked, planFiles }) => ({
      number,
      name,
      goal: entry?.goal ?? null,
      complete: ticked,
      summaries: planFiles.flatMap(({ summary }) => summary ?? []),
    })),
    requirements,
    ...(await auditWiring(planning, phases)),
  };
}

function* gapsIn(planning: Planning, phase: Phase, ledger: LedgerEvent[], findings: Finding[]): Generator<string> {
  const { number, ticked, verification } = phase;
  const verdict = verification?.value ? verdictOf(verification.value) : 'unknown';
  const wasGated = eventsOf(ledger, 'completion', ledgerKey(phase)).length > 0;
  if (!ticked) yield `Phase ${number} is not complete.`;
  else if (!wasGated && verdict !== 'passed' && (verification || planning.config().workflow.verifier))
    yield `Phase ${number} is ticked, but has neither passed the gate nor a verification that passed.`;
  for (const { id, severity, summary } of findings.filter(blocks))
    yield `Phase ${number} has the ${severity} finding ${id} open: ${summary}`;
}

function* debtIn(phase: Phase, ledger: LedgerEvent[], findings: Finding[]): Generator<string> {
  for (const { reason } of eventsOf(ledger, 'override', ledgerKey(phase))) yield `completed over a refusal: ${reason}`;
  for (const { summary } of phase.plans) for (const { text } of summary?.value?.concerns ?? []) yield text;
  for (const finding of findings) {
    const { id, status, severity, summary, referred } = finding;
    const isLetThrough = status === 'open' && !blocks(finding);
    if (isLetThrough && referred) yield `the ${severity} finding ${id} waits for a person's ruling: ${summary}`;
    else if (status === 'deferred' || (isLetThrough && severity !== 'info'))
      yield `the finding ${id} is ${status}: ${summary}`;
  }
}
