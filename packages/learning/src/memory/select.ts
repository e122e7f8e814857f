import { type Planning, today } from '@pan/planning';
import { wholeNumber } from '@pan/store';
import { fitting, tokensIn } from '../fitting.ts';
import { Citations } from './citations.ts';
import type { Entry, Written } from './log.ts';
import { Memory } from './store.ts';
import { Uses } from './uses.ts';

export const MEMORY_TOKENS = 1000;
const NEWEST = 3;
const IDLE_DAYS = 60;
const DAY_MS = 86_400_000;

export interface SelectOptions {
  /** What the work in hand is about. */
  cue?: string | undefined;
  tokenBudget?: number | undefined;
  /** How many of the newest entries come first, whatever the cue. */
  recencyFloor?: number | undefined;
  /** Every entry that still holds, whatever its size. */
  all?: boolean | undefined;
  markUsed?: boolean | undefined;
  days?: number | undefined;
}

export interface Lapsed extends Entry {
  reason: 'citation_broken' | 'unused';
  why: string;
}

export interface Selection {
  agent: string;
  selected: Entry[];
  tokens: number;
  /** How many entries hold, and did not fit. */
  over_budget: number;
  left_out: Lapsed[];
}

/** What is worth an agent's reading now: the entries that still hold, as many as fit. */
export async function selectMemory(planning: Planning, agent: string, options: SelectOptions = {}): Promise<Selection> {
  const { cue = '', tokenBudget = MEMORY_TOKENS, recencyFloor = NEWEST, all, markUsed, days } = options;
  const room = {
    cue,
    tokens: all ? Infinity : wholeNumber('--token-budget', tokenBudget),
    newest: wholeNumber('--recency-floor', recencyFloor),
  };
  const { sound, lapsed, uses } = await sift(planning, new Memory(planning, agent), days);
  const selected = fitting(sound, bulletOf, room);
  if (markUsed) await uses.mark(selected, [...sound, ...lapsed]);
  return {
    agent,
    selected: selected.map(unplaced),
    tokens: tokensOf(selected),
    over_budget: sound.length - selected.length,
    left_out: lapsed.map(unplaced),
  };
}

/** Tells the entries that hold from those whose code is gone, or that have not been used for `days`. */
export async function sift(
  planning: Planning,
  memory: Memory,
  days = IDLE_DAYS,
): Promise<{ sound: Written[]; lapsed: (Written & Lapsed)[]; uses: Uses }> {
  const oldest = Date.parse(today()) - wholeNumber('--days', days) * DAY_MS;
  const [citations, uses] = [new Citations(planning.root), await Uses.of(planning, memory.agent)];
  const sound: Written[] = [];
  const lapsed: (Written & Lapsed)[] = [];
  for (const entry of memory.entries()) {
    const [fault] = entry.cites.flatMap((citation) => citations.faultIn(citation) ?? []);
    const last = [entry.date ?? '', uses.last(entry) ?? ''].sort().at(-1) ?? '';
    if (fault) lapsed.push({ ...entry, reason: 'citation_broken', why: fault });
    else if (Date.parse(last) < oldest) lapsed.push({ ...entry, reason: 'unused', why: `not used since ${last}` });
    else sound.push(entry);
  }
  return { sound, lapsed, uses };
}

/** An entry as an agent reads it. */
export function bulletOf({ text, cites }: Pick<Entry, 'text' | 'cites'>): string {
  return `- ${text}${cites.length > 0 ? ` (${cites.join(', ')})` : ''}`;
}

export function tokensOf(entries: readonly Entry[]): number {
  return entries.reduce((sum, entry) => sum + tokensIn(bulletOf(entry)), 0);
}

export function unplaced<T extends Written>({ start: _start, end: _end, ...entry }: T): Omit<T, 'start' | 'end'> {
  return entry;
}
