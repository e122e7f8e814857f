import type { Planning } from '@pan/planning';
import { readText, withLock, writeAtomic } from '@pan/store';

/** The files that say what is done. While the loop runs, only the gate may change them. */
const BOOKS = ['roadmap', 'requirements', 'state'] as const;

export type Books = Map<string, string>;

export function readBooks(planning: Planning): Books {
  const files = BOOKS.flatMap((kind) => planning.file(kind) ?? []);
  return new Map(files.map((file) => [file, planning.disk.read(file)]));
}

/** Undoes an agent's edits, such as a box that it ticked itself. */
export function restoreBooks(planning: Planning, books: Books): Promise<void> {
  return withLock(planning.dir, async () => {
    for (const [file, text] of books) {
      const path = planning.disk.path(file);
      if ((await readText(path)) !== text) await writeAtomic(path, text);
    }
  });
}
