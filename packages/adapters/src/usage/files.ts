import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isInside } from '@pan/store';
import type { UsageQuery } from '../host.ts';
import { eventsIn } from '../outcome.ts';

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 0x0a;

/** The paths in a folder that the host may not have made yet, in order. */
export function pathsIn(folder: string, { recursive = false } = {}): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive, encoding: 'utf8' }) : [];
  return names.sort().map((name) => join(folder, name));
}

/** The records whose line holds one of the words. Most of a transcript is tool output, which is never parsed or kept. */
export function recordsIn<Entry>(file: string, words: readonly string[]): Entry[] {
  const records: Entry[] = [];
  for (const line of linesOf(file)) {
    if (words.some((word) => line.includes(word))) records.push(...eventsIn<Entry>([line.toString()]));
  }
  return records;
}

export function firstRecord<Entry>(file: string, word = ''): Entry | undefined {
  for (const line of linesOf(file, 1 << 15)) if (line.includes(word)) return eventsIn<Entry>([line.toString()])[0];
  return undefined;
}

/** In pieces, since a long session's record can be larger than a string may be. */
function* linesOf(file: string, chunkBytes = CHUNK_BYTES): Generator<Buffer> {
  if (!existsSync(file)) return;
  const descriptor = openSync(file, 'r');
  try {
    let unfinished: Buffer[] = [];
    for (;;) {
      const buffer = Buffer.allocUnsafe(chunkBytes);
      let rest = buffer.subarray(0, readSync(descriptor, buffer));
      if (rest.length === 0) break;
      for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
        yield unfinished.length > 0 ? Buffer.concat([...unfinished, rest.subarray(0, end)]) : rest.subarray(0, end);
        [unfinished, rest] = [[], rest.subarray(end + 1)];
      }
      unfinished.push(rest);
    }
    yield Buffer.concat(unfinished);
  } finally {
    closeSync(descriptor);
  }
}

export function changedAt(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function hasChanged(files: readonly string[], { since, changedSince = since }: UsageQuery): boolean {
  return files.some((file) => changedAt(file) > (changedSince ? Date.parse(changedSince) : 0));
}

/** The project's root as given and with its links resolved, since hosts record either. */
export function rootsOf({ root }: UsageQuery): string[] {
  return [...new Set([root, existsSync(root) ? realpathSync(root) : root])];
}

/** Whether the query asks for a session that began in that folder at that time. */
export function isWanted(query: UsageQuery, folder: string | undefined, began: string | undefined): boolean {
  if (!folder || (query.since && !(Date.parse(began ?? '') >= Date.parse(query.since)))) return false;
  // A unit of the loop may have a worktree inside the project, and is not the project root's session.
  return rootsOf(query).some((root) => (query.since ? relative(root, folder) === '' : isInside(root, folder)));
}
