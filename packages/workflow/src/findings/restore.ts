import { restoreEvents } from '@pan/findings';
import { Workbench } from '@pan/repo';
import type { Project } from '../open.ts';
import { lostSince } from './gate.ts';

/** Puts back every line of the ledger that this branch ever committed, and keeps the newer ones. Says how many. */
export async function restoreLedger(project: Project): Promise<number> {
  const lost = await Workbench.use(project.repo, (bench) => lostSince(project, bench, undefined));
  if (lost.length > 0) await restoreEvents(project.planning.dir, lost);
  return lost.length;
}
