import { type Finding, findingsIn, type LedgerEvent } from '@pan/findings';
import { phaseOfDirectory } from '@pan/planning';

/** A person's word, where it took the place of a check. */
export interface Ruling {
  at: string;
  phase: string;
  kind: 'forced' | 'accepted' | 'approved' | 'confirmed' | 'dismissed' | 'deferred' | 'decision';
  what: string;
  reason?: string | undefined;
  by?: string | undefined;
}

/** Those on the phases that the ledger knows by these keys, oldest first. */
export function rulingsOn(keys: readonly string[], ledger: readonly LedgerEvent[]): Ruling[] {
  const findings = new Map(findingsIn(ledger).map((finding) => [finding.id, finding]));
  return ledger.flatMap((event) => {
    const concerned =
      event.type === 'confirmation' ? event.phases : 'id' in event ? findings.get(event.id)?.phases : [event.phase];
    const own = (concerned ?? []).filter((key) => keys.includes(key));
    const ruling = own.length > 0 && rulingIn(event, findings);
    return ruling ? { at: event.at, phase: own.map((key) => phaseOfDirectory(key) ?? key).join(', '), ...ruling } : [];
  });
}

function rulingIn(
  event: LedgerEvent,
  findings: ReadonlyMap<string, Finding>,
): Omit<Ruling, 'at' | 'phase'> | undefined {
  switch (event.type) {
    case 'override':
      if (event.refused.length === 0) return undefined;
      return { kind: 'forced', what: `Completed against the gate: ${event.refused.join('; ')}`, reason: event.reason };
    case 'acceptance':
      return { kind: 'accepted', what: `Accepted a change to ${event.accept.join('; ')}` };
    case 'approval':
      return { kind: 'approved', what: 'Approved what only a person can check', reason: event.reason };
    case 'confirmation': {
      const accepting = event.accept.length > 0 ? ` Accepted: ${event.accept.join('; ')}` : '';
      return { kind: 'confirmed', what: event.summary + accepting, by: event.by };
    }
    case 'disposition': {
      const { summary, severity } = findings.get(event.id) ?? {};
      return { kind: event.status, what: `${summary} (${severity})`, reason: event.reason, by: event.by };
    }
    default:
      return undefined;
  }
}
