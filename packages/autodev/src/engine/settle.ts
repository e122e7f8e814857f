import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LEDGER_FILE } from '@pan/findings';
import { coversPath } from '@pan/gates';
import { clearLocks, quitUnfinished } from '@pan/repo';
import type { Project } from '@pan/workflow';
import { keep } from '../copies.ts';
import type { Recorder } from '../record/recorder.ts';
import type { Unit, UnitStart } from '../record/unit.ts';
import type { SourceOfWork } from '../source.ts';
import { restoreBelongings, restorePlanning } from './belongings.ts';
import { type Books, restoreBooks } from './books.ts';
import { type Branch, refusalIn } from './branch.ts';
import { type Checkpoint, checkpointTime, unitFolder } from './checkpoint.ts';
import { isPersons, type Meanwhile } from './meanwhile.ts';
import { expunge, reclaim } from './reclaim.ts';
import { findTrespass, undoTrespass } from './trespass.ts';

const FILE_TIME_LAG_MS = 20;

export interface Aftermath {
  start: UnitStart;
  checkpoint: Checkpoint;
  place: Branch;
  /** In the project's own working tree. */
  meanwhile: Meanwhile;
}

export function vaultOf({ privateFolder }: Recorder): string {
  return join(privateFolder, 'belongings');
}

/** Undoes what a session's agent had no right to do, and commits the rest. Doing it twice is as doing it once. */
export async function settle(
  { project, recorder, work }: { project: Project; recorder: Recorder; work: SourceOfWork },
  aftermath: Aftermath,
  session: { text: string | undefined; bookCost(): Promise<void> },
): Promise<Pick<Unit, 'end_commit' | 'delivered' | 'undone' | 'notices'>> {
  const { start, checkpoint, place, meanwhile } = aftermath;
  const { job, assignment, books, homeBooks } = checkpoint;
  const tips = meanwhile.hasBranchMoved && !homeBooks ? { ...checkpoint.tips, own: null } : checkpoint.tips;
  const { planned, subject, founds } = assignment;
  const { repo } = place.project;
  const keepIn = join(dirname(recorder.file), 'undone', `unit-${start.id}`);
  const began = Date.now() - FILE_TIME_LAG_MS;
  const restore = (where: Project, texts: Books): Promise<string[]> =>
    restoreBooks({ planning: where.planning, guarded: () => work.guarded?.(job, where.planning) ?? [] }, texts, {
      isPlanned: (file) =>
        planned.some((pattern) => coversPath(pattern, where.inRepo(file)) && pattern.endsWith('.json')),
      founds,
      isPersons: (file, time) => where === project && time < began && isPersons(meanwhile, where.inRepo(file), time),
      keepIn,
    });

  await clearLocks(repo);
  await quitUnfinished(repo, meanwhile.lastAlive);
  const { head, undone, notices } = await reclaim(place, {
    before: tips,
    spare: `${place.name}-stray-${start.id}`,
    lastAlive: meanwhile.lastAlive,
  });
  if (!homeBooks && restorePlanning(project, vaultOf(recorder))) undone.push('the removal of the planning folder');
  if (recorder.heal()) undone.push('the blackbox');
  const edited = await restore(place.project, books);
  undone.push(...edited, ...(homeBooks ? await restore(project, homeBooks) : []));

  const folder = unitFolder(recorder.privateFolder, start.id);
  if (head) undone.push(...(await holdToItsPart(work, aftermath, { head, edited, folder, keepIn })));
  if (!homeBooks) {
    const hideIn = join(recorder.privateFolder, 'replaced', `unit-${start.id}`);
    const harm = restoreBelongings(place, planned, {
      vault: vaultOf(recorder),
      keepIn,
      hideIn,
      lastAlive: meanwhile.lastAlive,
    });
    undone.push(...harm.restored);
    notices.push(...harm.notices);
  }
  // The gate holds the ledger against every version that git has.
  const forged = undone.filter((file) => file.endsWith(`/${LEDGER_FILE}`)).map((file) => place.project.inRepo(file));
  if (tips.own && head && (await expunge(place, { start: tips.own, head }, { planned, forged })))
    undone.push('its commits, which are made again as one');
  // Only now, or it would go with an agent's edit of the ledger.
  await session.bookCost();

  const since = checkpointTime(folder);
  const delivered = await work.takeStock(job, { place: place.project, since, text: session.text });
  const end_commit = await place.commit(subject, planned).catch(async (error) => {
    // What the project's hooks refuse stays in its working tree, and the gate hands their words to an agent.
    if (homeBooks || !refusalIn(error)) throw error;
    return (await repo.resolve('HEAD')) ?? null;
  });
  return { end_commit, delivered, ...(undone.length > 0 && { undone }), ...(notices.length > 0 && { notices }) };
}

/** For a session that plans or judges: undoes its changes to code, and voids a report on what it has changed. */
async function holdToItsPart(
  work: SourceOfWork,
  { checkpoint: { job, tips, leftovers }, place, meanwhile }: Aftermath,
  { head, edited, folder, keepIn }: { head: string; edited: string[]; folder: string; keepIn: string },
): Promise<string[]> {
  if (!leftovers || !tips.own) return [];
  const before = { commit: tips.own, leftovers, folder };
  const trespass = await findTrespass(place, before, head);
  // Once a person has committed, the code is theirs to keep. The report still speaks of other code.
  const undone = meanwhile.hasBranchMoved ? [] : trespass;
  const hasChangedCode = undone.length > 0 ? await undoTrespass(place, before, undone, keepIn) : trespass.length > 0;

  const { planning } = place.project;
  const report = work.reportOf?.(job, planning);
  if (!report || !(hasChangedCode || work.guarded?.(job, planning).some((file) => edited.includes(file))))
    return undone;
  keep(planning.disk.path(report), join(keepIn, report));
  rmSync(planning.disk.path(report));
  return [...undone, 'its report, since it changed what it judged'];
}
