import { rm } from 'node:fs/promises';
import type { TreeMark } from '@pan/findings';
import type { Report } from '@pan/gates';
import type { Planning } from '@pan/planning';
import { Repo, Workbench } from '@pan/repo';
import { writeAtomic } from '@pan/store';
import { Project } from '../open.ts';
import { digestOfPapers, type GateNote, gateNoteFile } from './gate-note.ts';
import { codeChangedSince } from './marks.ts';

/** For each mark, whether the code is still as it was. Outside a repository nothing shows that it is not. */
export async function areCurrent(planning: Planning, marks: readonly (TreeMark | undefined)[]): Promise<boolean[]> {
  const repo = await Repo.open(planning.root).catch(() => undefined);
  if (!repo) return marks.map(() => true);
  const project = new Project(repo, planning);
  return Workbench.use(repo, (bench) =>
    Promise.all(marks.map(async (mark) => !mark || (await codeChangedSince(project, bench, mark))?.length === 0)),
  );
}

/** Lets the router know what the gate has just said of a phase. */
export async function noteGateRun(
  planning: Planning,
  { phase, reasons }: Report & { phase: string },
  tree: TreeMark,
): Promise<void> {
  const [file, listing] = [gateNoteFile(planning), planning.listing(phase)];
  try {
    if (listing.ticked) return await rm(file, { force: true });

    const note: GateNote = { papers: digestOfPapers(planning, listing), tree, codes: reasons.map(({ code }) => code) };

    await writeAtomic(file, JSON.stringify(note));
  } catch {
    // A sandbox may forbid it. The verdict stands, and the router learns of it with the verification's record.
  }
}
