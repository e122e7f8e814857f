import { type Finding, readLedger } from '@pan/findings';
import { placeOf } from '@pan/page/words';
import type { PhaseListing, Planning } from '@pan/planning';
import type { Section } from '../briefs/assignment.ts';
import { findingsOfPhase } from './of-phase.ts';

/** A phase's open findings, for a brief. For a judge, only those that it has to answer. */
export async function openFindings(planning: Planning, phase: PhaseListing, judge?: string): Promise<Section> {
  const findings = findingsOfPhase(planning, phase, await readLedger(planning.dir));
  const open = findings.filter((finding) => finding.status === 'open' && (!judge || answersFor(judge, finding)));
  return {
    title: judge ? 'Open findings: answer each under `resolutions`' : 'Open findings',
    text: open.map(describeFinding).join('\n'),
  };
}

/** New words for a fault that a person has ruled on would open a second finding, so the judges are given its id. */
export async function ruledFindings(planning: Planning, phase: PhaseListing): Promise<Section> {
  const findings = findingsOfPhase(planning, phase, await readLedger(planning.dir));
  const ruled = findings.filter(({ status, key }) => (status === 'deferred' || status === 'decision') && !key);
  return {
    title: 'Ruled on by a person: if you report one of these again, give its `id`',
    text: ruled
      .map(({ id, file, line, symbol, summary }) => describeFinding({ id, file, line, symbol, summary }))
      .join('\n'),
  };
}

/** A judge answers for its own findings, and the reviewer for every judge's. What code measured, code closes. */
export function answersFor(judge: string, { agents, key }: Finding): boolean {
  return key === undefined && (judge === 'pan-reviewer' || agents.includes(judge));
}

type Described = Partial<Finding> & Pick<Finding, 'summary'>;

export function describeFinding(finding: Described): string {
  const { id, severity, file, line, symbol, summary, evidence, test, referred, answer } = finding;
  const place = [placeOf({ file, line }), symbol].filter(Boolean).join(', in ');
  return [
    `- ${[id, severity, finding.class, place].filter(Boolean).join(' | ')}`,
    summary,
    ...otherWordings(finding).map((wording) => `Also reported as: ${wording}`),
    evidence && `Evidence: ${evidence}`,
    test && `Shown by the test ${test}`,
    referred,
    answer?.evidence && `${answer.agent} answered ${answer.unproven ? 'resolved' : answer.status}: ${answer.evidence}`,
    answer?.unproven && `That did not stand. ${answer.unproven}`,
  ]
    .flatMap((text) => text?.split('\n') ?? [])
    .join('\n  ');
}

/** If two faults were ever taken for one, whoever mends or answers it still sees both. */
function otherWordings({ summary, sightings = [], also = [] }: Described): string[] {
  return [...new Set([...sightings.map((seen) => seen.summary), ...also])]
    .filter((wording) => wording !== summary)
    .slice(-5);
}
