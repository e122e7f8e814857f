import { findingsIn, type LedgerEvent } from '@pan/findings';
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
  const summaries = new Map(findingsIn(ledger).map(({ id, severity, summary }) => [id, `${summary} (${severity})`]));
  const phasesOf = new Map(findingsIn(ledger).map(({ id, phases }) => [id, phases]));
  return ledger.flatMap((event) => {
    const concerned =
      'id' in event ? phasesOf.get(event.id) : 'phases' in event ? (event.phases as string[]) : [event.phase];
    const own = (concerned ?? []).filter((key) => keys.includes(key));
    const ruling = own.length > 0 && rulingIn(event, summaries);
    return ruling ? { at: event.at, phase: own.map((key) => phaseOfDirectory(key) ?? key).join(', '), ...ruling } : [];
  });
}

function rulingIn(event: LedgerEvent, findings: ReadonlyMap<string, string>): Omit<Ruling, 'at' | 'phase'> | undefined {
  switch (event.type) {
    case 'override':
      if (event.refused.length === 0) return undefined;
      return { kind: 'forced', what: `Completed against the gate: ${event.refused.join('; ')}`, reason: event.reason };
    case 'acceptance':
      return { kind: 'accepted', what: `Accepted a change to ${event.accept.join('; ')}` };
    case 'approval':
      return { kind: 'approved', what: 'Approved what only a person can check', reason: event.reason };
    case 'disposition':
      return { kind: event.status, what: findings.get(event.id) ?? event.id, reason: event.reason, by: event.by };
    default:
      return undefined;
  }
}
