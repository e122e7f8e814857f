import { PanError } from '@pan/store';
import { bySeverity, type Declined, familyOf, type Resolution, type Sighting, type Verdict } from './claim.ts';
import { type Code, digestOf } from './code.ts';
import type { LedgerEvent } from './events.ts';
import { type Finding, findingsIn, findingsWith, idsOf, META_REVIEWER } from './findings.ts';
import { identify } from './identity/identify.ts';
import { amendLedger } from './ledger.ts';
import { type Entry, type Receipt, receiptOf } from './receipt.ts';
import { examineResolution } from './resolve.ts';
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
  bearsOn?(ledger: readonly LedgerEvent[]): (finding: Finding) => boolean;
}

/** Adds a submission to the ledger, whole or not at all. A fault that is already known keeps its id. */
export async function recordFindings(planningDir: string, submission: Submission, code: Code): Promise<Receipt> {
  const { phase, agent, verdict, report, declined = [], outvoted, bearsOn } = submission;
  const isOwn = ({ phases, agents }: Finding): boolean => phases.includes(phase) && agents.includes(agent);
  let receipt: Receipt | undefined;
  await amendLedger(planningDir, async (events) => {
    const known = findingsIn(events);
    const answers = await answersIn(submission, known, code);
    const entries = sightingEntries(submission, known, answers, code);
    entries.push(...resolutionEntries(submission, answers, entries));
    receipt = receiptOf(verdict ?? 'pass', entries, known, bearsOn?.(events) ?? isOwn);
    const review = { type: 'review', phase, agent, verdict: receipt.verdict, report, declined, outvoted } as const;
    return verdict ? [...entries, review] : entries;
  });
  return receipt as Receipt;
}

function sightingEntries(
  { phase, agent, findings }: Submission,
  known: readonly Finding[],
  answers: readonly Resolution[],
  code: Code,
): Entry[] {
  const files = new Set(findings.map(({ file }) => file));
  const suppressions = suppressionsOf(
    known.filter(({ file }) => files.has(file)),
    code,
  );
  const taken = new Set(known.flatMap(idsOf));
  const mended = new Set(answers.filter(({ status }) => status === 'resolved').map(({ id }) => id));
  const faults = identify(findings, known, { code, mended });
  // Known faults go first, so that after a merge none of them is taken for the twin of a new one.
  return [...faults.filter(({ match }) => match), ...faults.filter(({ match }) => !match)].flatMap(
    ({ sightings, match, guessed, rivals }) => {
      const knew = match ? undefined : taken.size;
      const ids = [match?.id ?? newId(sightings[0], taken), ...rivals.map(({ id }) => id)];
      const shared = rivals.length > 0 || undefined;
      return sightings.toSorted(bySeverity).flatMap((seen) => {
        const suppressed = match ? undefined : suppressionFor(seen, suppressions);
        return ids.map(
          (id): Entry => ({ type: 'finding', phase, agent, ...seen, id, guessed, shared, knew, suppressed }),
        );
      });
    },
  );
}

/** Two branches that report a fault in the same words give it the same id. */
function newId({ class: name, file, symbol, summary, key }: Sighting, taken: Set<string>): string {
  let digest = digestOf(JSON.stringify([familyOf(name), file, key ?? [symbol, summary]]));
  while (taken.has(`f-${digest.slice(0, 8)}`)) digest = digestOf(digest);
  const id = `f-${digest.slice(0, 8)}`;
  taken.add(id);
  return id;
}

/** The submission's answers as they stand against the code, each under its finding's own id. */
async function answersIn(
  { agent, report, resolutions = [] }: Submission,
  known: readonly Finding[],
  code: Code,
): Promise<Resolution[]> {
  const named = findingsWith(resolutions, known);
  const answers: Resolution[] = [];
  for (const [index, resolution] of resolutions.entries()) {
    const { id: typed, reportLine } = resolution;
    const finding = named.get(typed);
    if (!finding) {
      const where = reportLine ? `${report ?? 'The report'}, line ${reportLine}: ` : '';
      throw new PanError('invalid_verdict', `${where}resolutions[${index}].id is "${typed}", which no finding has.`, {
        fix: 'Take the ids from `pan findings list`, then record the report again.',
        file: report,
        line: reportLine,
      });
    }
    // The meta-reviewer gives an opinion on findings, and nothing has been mended for it to see.
    const status = resolution.status === 'resolved' && agent === META_REVIEWER ? 'disputed' : resolution.status;
    answers.push(await examineResolution({ ...resolution, id: finding.id, status }, finding, code));
  }
  return answers;
}

function resolutionEntries(
  { phase, agent }: Submission,
  answers: readonly Resolution[],
  reported: readonly Entry[],
): Entry[] {
  const stillOpen = answers.filter(({ status }) => status !== 'resolved');
  const contested = new Set([...reported, ...stillOpen].map(({ id }) => id));
  // A report that calls a finding both resolved and present has not shown that it is gone.
  return answers
    .filter(({ id, status }) => status !== 'resolved' || !contested.has(id))
    .map(({ id, status, evidence, unproven }) => ({
      type: 'resolution',
      phase,
      agent,
      id,
      status,
      evidence,
      unproven,
    }));
}
