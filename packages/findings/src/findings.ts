import { bySeverity, familyOf, isBlocking, type Resolution, type Sighting } from './claim.ts';
import type { Disposition, EventOf, LedgerEvent } from './events.ts';
import { identify } from './identity/identify.ts';

export interface Finding extends Sighting {
  id: string;
  /** The ids that other branches gave it. */
  aliases?: string[];
  status: 'open' | 'fixed' | Disposition;
  proof: 'suspected' | 'confirmed';
  /** The test that confirmed it. */
  test?: string;
  /** The ledger's names for the phases in which it was reported. */
  phases: string[];
  agents: string[];
  /** When it was first reported. */
  since: string;
  /** Its latest reports, oldest first. */
  sightings: EventOf<'finding'>[];
  /** The judges' latest answer. */
  answer?: Pick<Resolution, 'status' | 'evidence' | 'unproven'> & { agent: string };
  /** The meta-reviewer's, which later answers do not replace. */
  opinion?: Pick<Resolution, 'status' | 'evidence'>;
  /** A person's latest word, or else the suppression that stands in for it. */
  disposition?: { reason: string; by?: string; content?: string; learned?: true };
}

type FindingEvent = Extract<LedgerEvent, { id: string }>;

export const META_REVIEWER = 'pan-meta-reviewer';
const MOST_WORDINGS = 5;
const KEPT_SIGHTINGS = 8;
const MOST_UNSEEN = 100;

/** Every finding as the events leave it, oldest first. */
export function findingsIn(events: readonly LedgerEvent[]): Finding[] {
  const findings: Finding[] = [];
  const byId = new Map<string, Finding>();
  for (const event of events) {
    if (!('id' in event)) continue;
    const known = byId.get(event.id);
    if (known) apply(known, event);
    else if (event.type === 'finding') {
      const twin = twinOf(event, findings, byId.size);
      const finding = twin ?? opened(event);
      byId.set(event.id, finding);
      if (!twin) findings.push(finding);
      else seeAgain(Object.assign(twin, { aliases: [...(twin.aliases ?? []), event.id] }), event);
    }
  }
  return findings;
}

/** What an event makes of the finding that it names, or else the finding that it opens. */
export function after(finding: Finding | undefined, event: FindingEvent): Finding | undefined {
  if (!finding) return event.type === 'finding' ? opened(event) : undefined;
  const next = structuredClone(finding);
  apply(next, event);
  return next;
}

export function idsOf({ id, aliases = [] }: Finding): string[] {
  return [id, ...aliases];
}

/** The findings that these name, by the id that each gives. */
export function findingsWith(naming: readonly { id?: string }[], known: readonly Finding[]): Map<string, Finding> {
  const ids = new Set(naming.flatMap(({ id }) => id ?? []));
  const named = new Map<string, Finding>();
  if (ids.size > 0)
    for (const one of known) for (const id of idsOf(one)) if (ids.has(id)) named.set(id, one).set(one.id, one);
  return named;
}

/** Open, and grave enough to hold a phase back. */
export function blocks(finding: Finding): boolean {
  return finding.status === 'open' && isBlocking(finding);
}

/** A dismissal never quiets these: a wrong one costs too much. */
export function isNeverSuppressed(claim: Pick<Sighting, 'class'>): boolean {
  return ['security', 'logic'].includes(familyOf(claim.class));
}

/** After a merge: the same fault, as the other branch recorded it where this event's writer could not see. */
function twinOf(event: EventOf<'finding'>, findings: readonly Finding[], ids: number): Finding | undefined {
  if (ids <= (event.knew ?? ids)) return undefined;
  const rivals = findings
    .slice(-MOST_UNSEEN)
    .filter(({ file, sightings }) => file === event.file && sightings.at(-1)?.batch !== event.batch);
  const [twin] = rivals.length > 0 ? identify([event], rivals) : [];
  // Either branch may have ruled on its own finding, so a guess will not do.
  return twin?.guessed ? undefined : twin?.match;
}

function opened(event: EventOf<'finding'>): Finding {
  const { id, severity, file, line, symbol, summary, evidence, key, downgraded, referred, suppressed } = event;
  return {
    id,
    status: suppressed === undefined ? 'open' : 'dismissed',
    severity,
    class: event.class,
    file,
    line,
    symbol,
    summary,
    evidence,
    key,
    downgraded,
    referred,
    also: event.also,
    proof: 'suspected',
    phases: [event.phase],
    agents: [event.agent],
    since: event.at,
    sightings: [event],
    disposition: suppressed === undefined ? undefined : { reason: suppressed, content: event.content, learned: true },
  };
}

function apply(finding: Finding, event: FindingEvent): void {
  if (event.type === 'finding') seeAgain(finding, event);
  else if (event.type === 'resolution') answer(finding, event);
  else if (event.type === 'disposition') {
    finding.status = event.status;
    finding.disposition = { reason: event.reason, by: event.by, content: event.content };
  } else if (event.confirmed) {
    finding.proof = 'confirmed';
    finding.test = event.test;
    // A failing test is the evidence that it lacked.
    finding.severity = finding.downgraded?.from ?? finding.severity;
    finding.downgraded = undefined;
  }
}

function seeAgain(finding: Finding, seen: EventOf<'finding'>): void {
  const isGraver = bySeverity(seen, finding) < 0;
  // Whoever mends it or rules on it should see every wording that may be of another fault.
  const doubtful = [...(seen.guessed ? [finding.summary, seen.summary] : []), ...(seen.also ?? [])];
  // Words do not lower a severity. But the lines of a mended fault are gone, and quoting them again proves nothing.
  if (isGraver || (finding.status === 'fixed' && seen.downgraded)) {
    const { severity, summary, evidence, downgraded } = seen;
    // Words that may be of another fault do not become this one's name.
    Object.assign(finding, { severity, downgraded }, seen.shared ? {} : { summary, evidence });
  }
  if (doubtful.length > 0) {
    const wordings = new Set([...(finding.also ?? []), ...doubtful]);
    wordings.delete(finding.summary);
    finding.also = [...wordings].slice(-MOST_WORDINGS);
  }
  if (reopens(finding, seen) || (isGraver && isBlocking(seen))) finding.status = 'open';
  if (finding.answer?.status === 'resolved') finding.answer = undefined;
  finding.file = seen.file ?? finding.file;
  finding.line = seen.line ?? finding.line;
  finding.symbol = seen.symbol ?? finding.symbol;
  finding.referred = seen.referred ?? finding.referred;
  if (!finding.phases.includes(seen.phase)) finding.phases.push(seen.phase);
  if (!finding.agents.includes(seen.agent)) finding.agents.push(seen.agent);
  if (finding.sightings.push(seen) > KEPT_SIGHTINGS) finding.sightings.splice(1, 1);
}

function reopens({ status, disposition }: Finding, seen: Sighting): boolean {
  if (status !== 'dismissed') return status === 'fixed';
  return isNeverSuppressed(seen) || seen.content !== disposition?.content;
}

function answer(finding: Finding, { agent, status, evidence, unproven }: EventOf<'resolution'>): void {
  if (status === 'resolved' && !evidence?.trim()) return;
  finding.answer = { agent, status, evidence, unproven };
  if (agent === META_REVIEWER) finding.opinion = { status, evidence };
  if (status === 'resolved' && ['open', 'deferred'].includes(finding.status)) finding.status = 'fixed';
  if (status === 'still_present' && finding.status === 'fixed') finding.status = 'open';
}
