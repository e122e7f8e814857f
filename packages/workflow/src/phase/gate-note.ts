import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf, LEDGER_FILE, type TreeMark } from '@pan/findings';
import type { PhaseListing, Planning } from '@pan/planning';
import { userCache } from '@pan/planning/locate';

/**
 * What the gate last said, for the router. The gate writes nothing to the project, so this lies in the user's cache.
 * Anyone can write there: it may change which step is named, and never a verdict.
 */
export interface GateNote {
  papers: string;
  tree: TreeMark;
  codes: string[];
}

export function gateNoteFile({ dir }: Planning): string {
  return join(userCache(), 'gates', `${digestOf(dir)}.json`);
}

/** A digest of the planning files on which a phase's verdict rests. */
export function digestOfPapers(planning: Planning, { directory }: PhaseListing): string {
  const { disk, folder } = planning;
  const own = directory === undefined ? [] : disk.list(directory).files.map((name) => `${directory}/${name}`);
  const files = [
    ...own.filter((file) => /\/[^./][^/]*\.md$/i.test(file)),
    `${folder}/${LEDGER_FILE}`,
    planning.pathFor('config'),
  ];
  return digestOf(files.map((file) => (disk.exists(file) ? `${file}\n${disk.read(file)}` : '')).join('\0'));
}

/** Undefined if there is none, or if the papers have changed since. */
export function readGateNote(planning: Planning, phase: string): GateNote | undefined {
  try {
    const note: GateNote = JSON.parse(readFileSync(gateNoteFile(planning), 'utf8'));
    return note.papers === digestOfPapers(planning, planning.listing(phase)) ? note : undefined;
  } catch {
    // Without it, the router goes by the files.
    return undefined;
  }
}
