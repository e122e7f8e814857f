import { withLock, writeAtomic } from '@pan/store';
import type { CoreFile } from '../names.ts';
import type { Planning } from '../tree/planning.ts';

export interface Write {
  file: string;
  text: string;
}

/** What an edit would do, and what it reports. Nothing is written until it is applied. */
export interface Decision<T> {
  writes: Write[];
  result: T;
}

/** Reads, decides and writes under one lock. Each file is replaced atomically, in the order given. */
export function applyEdit<T>(planning: Planning, decide: () => Decision<T>): Promise<T & { changed: string[] }> {
  return withLock(planning.dir, async () => {
    const { writes, result } = decide();
    for (const { file, text } of writes) await writeAtomic(planning.disk.path(file), text);
    return { ...result, changed: writes.map(({ file }) => file) };
  });
}

/** The write that an edit of a core file needs: none if the file is absent or comes out the same. */
export function rewrite(planning: Planning, kind: CoreFile, edit: (text: string, file: string) => string): Write[] {
  const file = planning.file(kind);
  if (file === undefined) return [];
  const before = planning.disk.read(file);
  const text = edit(before, file);
  return text === before ? [] : [{ file, text }];
}

/** The date on the user's own calendar. */
export function today(now: Date = new Date()): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
