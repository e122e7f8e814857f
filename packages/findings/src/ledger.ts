import { join } from 'node:path';
import { appendJsonl, PanError, parseJsonl, readText } from '@pan/store';
import type { EventOf, LedgerEntry, LedgerEvent } from './events.ts';

export const LEDGER_FILE = 'findings.jsonl';

const FIELDS: Record<LedgerEntry['type'], string[]> = {
  plan_check: ['plans'],
  verification: ['report', 'status', 'tree', 'plans'],
  approval: ['reports', 'tree', 'plans'],
  acceptance: ['accept', 'lifted'],
  override: ['reason', 'refused'],
  completion: ['tree'],
};

/** Oldest first. A line torn by a crash, or one that PAN did not write, stays in the file and counts for nothing. */
export async function readLedger(planningDir: string): Promise<LedgerEvent[]> {
  const file = join(planningDir, LEDGER_FILE);
  const records = parseJsonl((await readText(file)) ?? '').records as (Partial<LedgerEvent> | null)[];
  if (records.some((record) => Number(record?.v) > 1)) {
    throw new PanError('newer_format', `${file} was written by a newer version of PAN.`, { fix: 'Update PAN.', file });
  }
  return records.filter(isEvent);
}

export function appendToLedger(planningDir: string, entries: readonly LedgerEntry[]): Promise<void> {
  const at = new Date().toISOString();
  return appendJsonl(
    join(planningDir, LEDGER_FILE),
    entries.map((entry) => ({ v: 1, at, ...entry })),
  );
}

export function eventsOf<Type extends LedgerEvent['type']>(
  events: readonly LedgerEvent[],
  type: Type,
  phase: string,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type && event.phase === phase);
}

function isEvent(record: Partial<LedgerEvent> | null): record is LedgerEvent {
  return (
    record?.v === 1 && record.type !== undefined && FIELDS[record.type]?.every((field) => field in record) === true
  );
}
