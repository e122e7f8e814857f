import type { Planning } from '@pan/planning';
import { withLock } from '@pan/store';
import { type Entry, unreadLinesIn } from './log.ts';
import { type Lapsed, MEMORY_TOKENS, sift, tokensOf, unplaced } from './select.ts';
import { Memory } from './store.ts';
import { Uses } from './uses.ts';

export interface MemoryList {
  agents: { agent: string; entries: number }[];
  /** Files in the memory's folder that are no agent's log. */
  not_loaded: string[];
  usage: Record<'entries' | 'with_evidence' | 'cited' | 'used' | 'never_used', number>;
}

export interface MemoryBudget {
  /** Of every entry of every log. */
  tokens: number;
  /** The most that a brief carries. */
  brief_tokens: number;
  agents: { agent: string; entries: number; tokens: number }[];
}

export function readMemory(
  planning: Planning,
  agent: string,
): { agent: string; file: string; entries: Entry[]; unread_lines: number[] } {
  const memory = new Memory(planning, agent);
  return {
    agent,
    file: memory.file,
    entries: memory.entries().map(unplaced),
    unread_lines: unreadLinesIn(memory.text() ?? ''),
  };
}

export async function listMemory(planning: Planning): Promise<MemoryList> {
  const { logs, others } = Memory.all(planning);
  const read = await Promise.all(
    logs.map(async (log) => ({ agent: log.agent, entries: log.entries(), uses: await Uses.of(planning, log.agent) })),
  );
  const all = read.flatMap(({ entries }) => entries);
  const used = read.flatMap(({ entries, uses }) => entries.filter((entry) => uses.last(entry))).length;
  return {
    agents: read.map(({ agent, entries }) => ({ agent, entries: entries.length })),
    not_loaded: others,
    usage: {
      entries: all.length,
      with_evidence: all.filter(({ evidence }) => evidence).length,
      cited: all.filter(({ cites }) => cites.length > 0).length,
      used,
      never_used: all.length - used,
    },
  };
}

export function memoryBudget(planning: Planning): MemoryBudget {
  const agents = Memory.all(planning).logs.map((log) => {
    const entries = log.entries();
    return { agent: log.agent, entries: entries.length, tokens: tokensOf(entries) };
  });
  return { tokens: agents.reduce((sum, { tokens }) => sum + tokens, 0), brief_tokens: MEMORY_TOKENS, agents };
}

/** Finds the entries that selection leaves out and, with `apply`, archives them. */
export async function pruneMemory(
  planning: Planning,
  {
    agent,
    days,
    apply = false,
  }: { agent?: string | undefined; days?: number | undefined; apply?: boolean | undefined },
): Promise<{ applied: boolean; pruned: (Lapsed & { agent: string })[] }> {
  const prune = async (): Promise<(Lapsed & { agent: string })[]> => {
    const pruned = [];
    for (const log of agent === undefined ? Memory.all(planning).logs : [new Memory(planning, agent)]) {
      const { lapsed } = await sift(planning, log, days);
      if (apply) await log.archive(lapsed);
      pruned.push(lapsed.map((entry) => ({ agent: log.agent, ...unplaced(entry) })));
    }
    return pruned.flat();
  };
  return { applied: apply, pruned: await (apply ? withLock(planning.dir, prune) : prune()) };
}
