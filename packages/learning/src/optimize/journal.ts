import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import { appendJsonl, hideFromGit, parseJsonl, readText } from '@pan/store';
import { confined, OPTIMIZATION } from '../paths.ts';

/** A log names an agent and no path, so that an edit of the journal cannot turn a revert on another file. */
export interface Change {
  agent: string;
  patterns: string[];
  /** SHA-256. Null where there was no file. */
  before: string | null;
  after: string;
  /** The text that `before` is the hash of. */
  original: string | null;
}

export interface Application {
  id: string;
  at: string;
  changes: Change[];
  reverted: boolean;
}

type Line = Omit<Application, 'reverted'> | { reverts: string; at: string };

export function hashOf(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** Oldest first. */
export async function applications(planning: Planning): Promise<Application[]> {
  const lines: Line[] = parseJsonl((await readText(journalOf(planning))) ?? '').records.map(Object);
  const reverted = new Set(lines.flatMap((line) => ('reverts' in line ? line.reverts : [])));
  return lines.flatMap((line) => ('changes' in line ? { ...line, reverted: reverted.has(line.id) } : []));
}

export async function note(planning: Planning, line: Line): Promise<void> {
  hideFromGit(confined(planning.dir, OPTIMIZATION));
  await appendJsonl(journalOf(planning), [line]);
}

function journalOf({ dir }: Planning): string {
  return join(dir, OPTIMIZATION, 'applied.jsonl');
}
