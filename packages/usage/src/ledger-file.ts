import { parseJsonl } from '@pan/store';
import type { Entry, Labels } from './entries.ts';
import { countTokens, sumTokens, TOKEN_KINDS } from './tokens.ts';

/** All that a session had used when it was booked. */
export interface Booking {
  host: string;
  session: string;
  labels: Labels;
  entries: Entry[];
}

/** `scanned`: the host's own records were read up to then. `from`: nothing earlier counts. */
export type Line = Booking | { host: string; scanned: string } | { from: string };

export interface Contents {
  bookings: Map<string, Booking>;
  scanned: Map<string, string>;
  from: string;
  /** How many lines cannot be read. */
  damaged: number;
}

export function parseLedger(text: string): Contents {
  const { records, damaged } = parseJsonl(text);
  const lines = records.filter(isLine);
  const contents: Contents = {
    bookings: new Map(),
    scanned: new Map(),
    from: '',
    damaged: damaged.length + records.length - lines.length,
  };
  for (const line of lines) {
    if ('from' in line) contents.from = line.from;
    else if ('scanned' in line) contents.scanned.set(line.host, line.scanned);
    else contents.bookings.set(keyOf(line), merge(contents.bookings.get(keyOf(line)), line));
  }
  return contents;
}

export function keyOf({ host, session }: Pick<Booking, 'host' | 'session'>): string {
  return `${host} ${session}`;
}

/**
 * A session counts once, as its fullest booking has it, since hosts prune their records and some leave calls out of
 * them. The first labels stay. So writers need no lock: no order of their lines loses or doubles anything.
 */
export function merge(earlier: Booking | undefined, later: Booking): Booking {
  if (!earlier) return later;
  const size = ({ entries }: Booking): number => countTokens(sumTokens(entries));
  const { entries } = size(later) >= size(earlier) ? later : earlier;
  return { ...later, labels: { ...later.labels, ...earlier.labels }, entries };
}

function isLine(record: unknown): record is Line {
  const { from, scanned, host, session, labels, entries } = Object(record);
  if (from !== undefined || scanned !== undefined) return typeof (from ?? scanned) === 'string';
  const { run, phase, plan, step } = Object(labels);
  const isNamed = Boolean(host && session && labels) && [host, session, run, phase, plan, step].every(isTextOrAbsent);
  return isNamed && Array.isArray(entries) && entries.every(isEntry);
}

function isTextOrAbsent(value: unknown): boolean {
  return typeof (value ?? '') === 'string';
}

function isEntry(entry: unknown): boolean {
  const { at, agent, model, command, phase, tokens, requests, answers, usd = 0 } = Object(entry);
  if (![command, phase].every(isTextOrAbsent) || [at, agent, model].some((text) => typeof text !== 'string'))
    return false;
  const counts = [Date.parse(at), requests, answers, usd, ...TOKEN_KINDS.map((kind) => tokens?.[kind])];
  return counts.every((n) => Number.isFinite(n) && n >= 0);
}
