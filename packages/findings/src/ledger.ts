import { join } from 'node:path';
import { appendJsonl, PanError, parseJsonl, readText, withLock, writeAtomic } from '@pan/store';
import type { EventOf, LedgerEntry, LedgerEvent } from './events.ts';
import { isEvent } from './is-event.ts';

export const LEDGER_FILE = 'findings.jsonl';
const ATTRIBUTES_FILE = '.gitattributes';
/** What to commit: the ledger, and the file that lets git merge it without a conflict. */
export const LEDGER_FILES = [LEDGER_FILE, ATTRIBUTES_FILE];

/** Oldest first, in whatever order a merge left the lines. A torn or foreign line counts for nothing. */
export async function readLedger(planningDir: string): Promise<LedgerEvent[]> {
  const file = join(planningDir, LEDGER_FILE);
  const { records } = parseJsonl((await readText(file)) ?? '');
  if (records.some((record) => Number(Object(record).v) > 1)) {
    throw new PanError('newer_format', `${file} was written by a newer version of PAN.`, { fix: 'Update PAN.', file });
  }
  return records.filter(isEvent).sort((a, b) => compare(a.at, b.at) || compare(a.batch, b.batch));
}

export async function appendToLedger(planningDir: string, entries: readonly LedgerEntry[]): Promise<void> {
  await append(planningDir, await readLedger(planningDir), entries);
}

/** Appends entries that depend on the ledger, while nobody else can. Returns the ledger with them. */
export function amendLedger(
  planningDir: string,
  decide: (events: readonly LedgerEvent[]) => readonly LedgerEntry[] | Promise<readonly LedgerEntry[]>,
): Promise<LedgerEvent[]> {
  return withLock(planningDir, async () => {
    const events = await readLedger(planningDir);
    return events.concat(await append(planningDir, events, await decide(events)));
  });
}

export function eventsOf<Type extends LedgerEvent['type']>(
  events: readonly LedgerEvent[],
  type: Type,
  phase: string,
): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type && event.phase === phase);
}

/** The events that earlier texts of the ledger hold and the file does not. */
export async function lostEvents(planningDir: string, earlier: readonly string[]): Promise<LedgerEvent[]> {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  const kept = new Set(linesOf((await readText(join(planningDir, LEDGER_FILE))) ?? ''));
  const lost = new Set(earlier.flatMap((text) => linesOf(text).filter((line) => !kept.has(line))));
  return parseJsonl([...lost].join('\n')).records.filter(isEvent);
}

/** Puts lost events back. They take their old place in time. */
export function restoreEvents(planningDir: string, events: readonly LedgerEvent[]): Promise<void> {
  return appendJsonl(join(planningDir, LEDGER_FILE), events);
}

async function append(
  planningDir: string,
  seen: readonly LedgerEvent[],
  entries: readonly LedgerEntry[],
): Promise<LedgerEvent[]> {
  if (entries.length === 0) return [];
  const at = new Date(Math.max(Date.now(), (Date.parse(seen.at(-1)?.at ?? '') || 0) + 1)).toISOString();
  const batch = Math.random().toString(36).slice(2, 8);
  const events = entries.map((entry) => ({ v: 1 as const, at, batch, ...entry }));
  await mergeByUnion(join(planningDir, ATTRIBUTES_FILE));
  await appendJsonl(join(planningDir, LEDGER_FILE), events);
  return events;
}

async function mergeByUnion(file: string): Promise<void> {
  const rule = `${LEDGER_FILE} merge=union`;
  const text = (await readText(file)) ?? '';
  if (!text.includes(rule)) await writeAtomic(file, `${text}${/[^\n]$/.test(text) ? '\n' : ''}${rule}\n`);
}

function compare(a = '', b = ''): number {
  return a < b ? -1 : Number(a > b);
}
