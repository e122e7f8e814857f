import { PanError } from '@pan/store';
import {
  bySeverity,
  type Declined,
  familyOf,
  type Resolution,
  type Sighting,
  type Verdict,
  verdictFor,
  worstVerdict,
} from './claim.ts';
import { type Code, digestOf } from './code.ts';
import type { LedgerEntry } from './events.ts';
import { type Finding, findingsIn } from './findings.ts';
import { identify } from './identity/identify.ts';
import { amendLedger } from './ledger.ts';
import { suppressionFor, suppressionsOf } from './suppressions.ts';

/** What a judge, a tally or a measurement has to say of a phase. */
export interface Submission {
  phase: string;
  agent: string;
  findings: readonly Sighting[];
  resolutions?: readonly Resolution[];
  /** With a verdict, the review itself goes on the record. */
  verdict?: Verdict;
  report?: string;
  declined?: Declined[];
  outvoted?: Sighting[];
  /** Which open findings bear on the verdict. By default, the agent's own in this phase. */
  answersFor?(finding: Finding): boolean;
}

export interface Receipt {
  /** The verdict as given, lowered by the findings that are open. */
  verdict: Verdict;
  /** The submitted findings as they now stand. */
  findings: Finding[];
  /** Ids. */
  opened: string[];
  fixed: string[];
  /** Open findings that bear on the verdict, and on which the submission is silent. They stay open. */
  unanswered: Finding[];
}

/** Adds a submission to the ledger, whole or not at all. A fault that is already known keeps its id. */
export async function recordFindings(planningDir: string, submission: Submission, code: Code): Promise<Receipt> {
  let receipt: Receipt | undefined;
  await amendLedger(planningDir, (events) => {
    const known = findingsIn(events);
    const entries = sightingEntries(submission, known, code);
    entries.push(...resolutionEntries(submission, known, entries));
    const touched = new Set(entries.map(({ id }) => id));
    const after = findingsIn([
      ...events.filter((event) => 'id' in event && touched.has(event.id ?? '')),
      ...entries.map((entry) => ({ v: 1 as const, at: new Date().toISOString(), ...entry })),
    ]);
    receipt = receiptOf(submission, entries, known, after);
    const { phase, agent, report, declined = [], outvoted } = submission;
    const review = { type: 'review', phase, agent, verdict: receipt.verdict, report, declined, outvoted } as const;
    return submission.verdict ? [...entries, review] : entries;
  });
  return receipt as Receipt;
}

type Entry = Extract<LedgerEntry, { type: 'finding' | 'resolution' }>;

function sightingEntries({ phase, agent, findings }: Submission, known: readonly Finding[], code: Code): Entry[] {
  const files = new Set(findings.map(({ file }) => file));
  const suppressions = suppressionsOf(
    known.filter(({ file }) => files.has(file)),
    code,
  );
  const taken = new Set(known.map(({ id }) => id));
  return identify(findings, known, code).flatMap(({ sightings, match }) => {
    const id = match?.id ?? newId(sightings[0], taken);
    return sightings.toSorted(bySeverity).map((seen) => {
      const suppressed = match ? undefined : suppressionFor(seen, suppressions);
      return { type: 'finding' as const, phase, agent, ...seen, id, suppressed };
    });
  });
}

/** Two branches that report a fault in the same words give it the same id. */
function newId({ class: name, file, symbol, summary, key }: Sighting, taken: Set<string>): string {
  let digest = digestOf(JSON.stringify([familyOf(name), file, key ?? [symbol, summary]]));
  while (taken.has(`f-${digest.slice(0, 8)}`)) digest = digestOf(digest);
  const id = `f-${digest.slice(0, 8)}`;
  taken.add(id);
  return id;
}

function resolutionEntries(
  { phase, agent, report, resolutions = [] }: Submission,
  known: readonly Finding[],
  reported: readonly Entry[],
): Entry[] {
  const stillOpen = resolutions.filter(({ status }) => status !== 'resolved');
  const contested = new Set([...reported, ...stillOpen].map(({ id }) => id));
  return resolutions.flatMap(({ id, status, evidence, reportLine }, index) => {
    if (!known.some((finding) => finding.id === id)) {
      const where = reportLine ? `${report ?? 'The report'}, line ${reportLine}: ` : '';
      throw new PanError('invalid_verdict', `${where}resolutions[${index}].id is "${id}", which no finding has.`, {
        fix: 'Take the ids from `pan findings list`, then record the report again.',
        file: report,
        line: reportLine,
      });
    }
    // A report that calls a finding both resolved and present has not shown that it is gone.
    return status === 'resolved' && contested.has(id) ? [] : { type: 'resolution', phase, agent, id, status, evidence };
  });
}

function receiptOf(submission: Submission, entries: Entry[], known: Finding[], after: Finding[]): Receipt {
  const { phase, agent, verdict = 'pass' } = submission;
  const { answersFor = ({ phases, agents }) => phases.includes(phase) && agents.includes(agent) } = submission;
  const isOpen = ({ status }: Finding): boolean => status === 'open';
  const touched = new Set(entries.map(({ id }) => id));
  const reported = new Set(entries.filter(({ type }) => type === 'finding').map(({ id }) => id));
  const before = new Map(known.filter(({ id }) => touched.has(id)).map(({ id, status }) => [id, status]));
  const became = (status: Finding['status']): string[] =>
    after.filter((finding) => finding.status === status && before.get(finding.id) !== status).map(({ id }) => id);
  const unanswered = known.filter((finding) => isOpen(finding) && !touched.has(finding.id) && answersFor(finding));
  return {
    verdict: worstVerdict([verdict, verdictFor(unanswered), verdictFor(after.filter(isOpen))]),
    findings: after.filter(({ id }) => reported.has(id)),
    opened: became('open'),
    fixed: became('fixed'),
    unanswered,
  };
}
