import { type Verdict, verdictFor, worstVerdict } from './claim.ts';
import type { LedgerEntry } from './events.ts';
import { after, type Finding } from './findings.ts';

export type Entry = Extract<LedgerEntry, { type: 'finding' | 'resolution' }>;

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
  /** Findings that the submission calls resolved, and the code does not. They stay open too. */
  unproven: Finding[];
}

/** What these entries make of the known findings, and of the verdict that came with them. */
export function receiptOf(
  verdict: Verdict,
  entries: readonly Entry[],
  known: readonly Finding[],
  bearsOn: (finding: Finding) => boolean,
): Receipt {
  const isOpen = ({ status }: Finding): boolean => status === 'open';
  const ids = new Set(entries.map(({ id }) => id));
  const before = new Map(known.filter(({ id }) => ids.has(id)).map((finding) => [finding.id, finding]));
  const now = new Map<string, Finding | undefined>(before);
  const at = new Date().toISOString();
  for (const entry of entries) now.set(entry.id, after(now.get(entry.id), { v: 1, at, ...entry }));
  const touched = [...now.values()].filter((finding) => finding !== undefined);
  const reported = new Set(entries.filter(({ type }) => type === 'finding').map(({ id }) => id));
  const became = (status: Finding['status']): string[] =>
    touched.filter((one) => one.status === status && before.get(one.id)?.status !== status).map(({ id }) => id);
  const unanswered = known.filter((finding) => isOpen(finding) && !ids.has(finding.id) && bearsOn(finding));
  return {
    verdict: worstVerdict([verdict, verdictFor(unanswered), verdictFor(touched.filter(isOpen))]),
    findings: touched.filter(({ id }) => reported.has(id)),
    opened: became('open'),
    fixed: became('fixed'),
    unanswered,
    unproven: touched.filter(({ id, answer }) => answer?.unproven && !reported.has(id)),
  };
}
