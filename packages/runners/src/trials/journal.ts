import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '../disk.ts';
import type { Trial, TrialResult } from './types.ts';

export type Entries = Omit<TrialResult, 'ms' | 'isClean'>;

let journals = 0;

/** The file to which switches and workers append what happens, a line at a time, from whichever process. */
export function newJournal(folder: string): string {
  return join(folder, `journal-${journals++}`);
}

/** The value of `PAN_TRIAL`, which switches read. */
export function settingOf({ mutant, loopLimit }: Pick<Trial, 'mutant' | 'loopLimit'>, journal: string): string {
  return `${mutant} ${loopLimit} ${journal}`;
}

/** Reads a journal and removes it. */
export function takeJournal(path: string): Entries {
  const entries: Entries = { ending: 'finished', tests: [], hits: [], loops: 0 };
  let inTest: number[] | undefined;
  for (const line of (textOf(path) ?? '').split('\n')) {
    const [kind, subject = '', ms, message = ''] = line.split('\t');
    if (kind === 'hit') (inTest ?? entries.hits).push(Number(subject));
    else if (kind === 'loops') entries.loops = Math.max(entries.loops, Number(subject));
    else if (kind === 'overrun') entries.ending = 'overran';
    else if (kind === 'exit' && entries.ending === 'finished') entries.ending = 'crashed';
    else if (kind === 'start') inTest ??= [];
    else if (kind === 'pass' || kind === 'fail') {
      const failure = kind === 'fail' ? message : undefined;
      entries.tests.push({ name: subject, failure, ms: Number(ms), hits: inTest ?? [] });
      inTest = undefined;
    }
  }
  entries.hits = entries.hits.concat(inTest ?? []);
  rmSync(path, { force: true });
  return entries;
}
