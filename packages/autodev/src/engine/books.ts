import { rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LEDGER_FILE } from '@pan/findings';
import { coreFileKind, type Planning } from '@pan/planning';
import { parseJsonl, readText, writeAtomic } from '@pan/store';

const FOUNDED = ['roadmap', 'requirements', 'state'];
/** What says that work is done, what it is judged by and what it cost. While the loop runs, no agent has a say in it. */
const FIXED = [...FOUNDED, 'config'];
const JOURNAL = '.pan-journal';
const COSTS = 'metrics/cost.jsonl';
const PERSONS_ENTRIES = ['approval', 'acceptance', 'override', 'disposition', 'confirmation'];

/** Texts by path from the project's root. */
export type Books = Record<string, string>;

interface Shelf {
  planning: Planning;
  /** Further files to keep as they are. */
  guarded(): string[];
}

export async function readBooks({ planning, guarded }: Shelf): Promise<Books> {
  const files = [...booksIn(planning), ...guarded()];
  const texts = await Promise.all(files.map(async (file) => [file, await readText(planning.disk.path(file))] as const));
  return Object.fromEntries(texts.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

interface Restoring {
  /** Whether the work is meant to change a file. The gate then judges the change. */
  isPlanned(file: string): boolean;
  founds: boolean | undefined;
  /** Whether an edit made at this time may be a person's. */
  isPersons(file: string, time: number): boolean;
  /** Gets a copy of each text that is replaced. */
  keepIn: string;
}

/** Undoes an agent's edits, such as a box that it ticked itself, and returns the files. */
export async function restoreBooks(shelf: Shelf, books: Books, restoring: Restoring): Promise<string[]> {
  const { planning } = shelf;
  const undone: string[] = [];
  const restore = async (file: string): Promise<void> => {
    const path = planning.disk.path(file);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && restoring.isPersons(file, stats.ctimeMs)) return;
    if (file === planning.pathFor('config') && restoring.isPlanned(file)) return;
    if (restoring.founds && FOUNDED.includes(coreFileKind(basename(file)) ?? '')) return;
    const now = stats?.isFile() ? await readText(path) : undefined;
    const due = rightText(file, books[file], now);
    if (due === now) return;
    if (now !== undefined) await writeAtomic(join(restoring.keepIn, file), now);
    if (due === undefined || stats?.isDirectory()) rmSync(path, { recursive: true, force: true });
    if (due !== undefined) await writeAtomic(path, due);
    undone.push(file);
  };
  for (const file of new Set([...Object.keys(books), ...booksIn(planning)])) await restore(file);
  // These are found through the roadmap, which has to be right first.
  for (const file of shelf.guarded()) if (!(file in books)) await restore(file);
  return undone;
}

function booksIn({ disk, folder }: Planning): string[] {
  const fixed = disk.list(folder).files.filter((name) => FIXED.includes(coreFileKind(name) ?? ''));
  return [...fixed, JOURNAL, LEDGER_FILE, COSTS].map((name) => `${folder}/${name}`);
}

/** The ledgers may grow, since agents record their reports and hooks their costs. */
function rightText(file: string, before: string | undefined, now: string | undefined): string | undefined {
  const isKept = now?.startsWith(before ?? '');
  if (file.endsWith(`/${COSTS}`)) return isKept ? now : before;
  if (!file.endsWith(`/${LEDGER_FILE}`) || now === undefined || !isKept) return before;
  const added = now.slice(before?.length).split(/(?<=\n)/);
  return (before ?? '') + added.filter((line) => !belongsToPeople(line)).join('');
}

function belongsToPeople(line: string): boolean {
  return parseJsonl(line).records.some((record) => PERSONS_ENTRIES.includes(Object(record).type));
}
