import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { appendJsonl, parseJsonl, readText } from '@pan/store';
import type { Reading } from './predicates.ts';

const INBOX = 'inbox.jsonl';

/** A change in what a row's predicate says. It has no status: what follows from it is for a person to decide. */
export interface Delta extends Reading {
  at: string;
  row: string;
  why: string;
}

export async function readInbox(home: string): Promise<Delta[]> {
  return parseJsonl((await readText(join(home, INBOX))) ?? '').records as Delta[];
}

export async function addToInbox(home: string, deltas: readonly Delta[]): Promise<void> {
  await mkdir(home, { recursive: true });
  await appendJsonl(join(home, INBOX), deltas);
}

/** A row is news when it fires, when it fires on new evidence, and when it stops firing. */
export function isNews({ row, fired, evidence }: Delta, inbox: readonly Delta[]): boolean {
  const last = inbox.findLast((delta) => delta.row === row);
  return last?.fired ? !fired || last.evidence !== evidence : fired;
}
