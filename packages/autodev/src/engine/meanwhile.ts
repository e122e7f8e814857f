import { lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { eventsOf, readLedger } from '@pan/findings';
import { coversPath } from '@pan/gates';
import { someOf } from '@pan/page/words';
import { attempt, parseRoadmap } from '@pan/planning';
import { changedBetween, lastMoved } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '@pan/workflow';
import { ledgerKey } from '@pan/workflow/steps';
import { Branch, HOST_FILES } from './branch.ts';
import type { Checkpoint } from './checkpoint.ts';

// After a kill, only what is older than the host's last sign of life is known to be the agent's.

export const IN_DOUBT = 'in_doubt';

/** What may be a person's doing. Paths are from the repository's root. */
export interface Meanwhile {
  lastAlive: number;
  /** Uncommitted, and changed since then. */
  later: string[];
  /** The agent's committed changes, to which a checkout may have given a new time. */
  checkedOut: string[];
  /** History that a person has taken up is not the loop's to put right. */
  hasBranchMoved: boolean;
}

export const NOTHING_MEANWHILE: Meanwhile = { lastAlive: Infinity, later: [], checkedOut: [], hasBranchMoved: false };

/** Throws, with nothing changed, if going on could take away or commit a person's work. It may check out the run's branch. */
export async function readMeanwhile(
  project: Project,
  branch: string,
  checkpoint: Checkpoint,
  lastAlive: number,
): Promise<Meanwhile> {
  const { repo } = project;
  const [current, headMoved, branchMoved, uncommitted, edited] = await Promise.all([
    repo.currentBranch(),
    lastMoved(repo, 'HEAD'),
    lastMoved(repo, `refs/heads/${branch}`),
    repo.uncommitted(),
    repo.uncommitted({ untracked: false }),
  ]);
  const later = uncommitted.filter((path) => changedAt(join(repo.root, path)) > lastAlive);
  const hasBranchMoved = branchMoved > lastAlive;
  const isAway = current !== branch && (headMoved > lastAlive || hasBranchMoved || later.length > 0);
  if (isAway && (edited.length > 0 || (await Branch.nameFor(project)) !== branch)) {
    throw doubt(
      `A killed run is unfinished on the branch ${branch}, and you are on ${current ?? 'a detached HEAD'}.`,
      `To go on with it, commit or stash your edits, \`git switch ${branch}\`, and run this again. To give it up, delete that branch.`,
    );
  }
  const isHome = !checkpoint.job.branch;
  const isPlanned = (path: string): boolean =>
    isHome && checkpoint.assignment.planned.some((pattern) => coversPath(pattern, path));
  const atRisk = later.filter(
    (path) => project.isCode(path) && (isPlanned(path) || (edited.includes(path) && !HOST_FILES.test(path))),
  );
  if (atRisk.length > 0) {
    throw doubt(
      `These files changed after the loop was killed, and may hold work of yours: ${someOf(atRisk)}.`,
      'Commit them for the agents to build on, or stash them, and run this again.',
    );
  }
  if (isAway) await repo.switchBranch(branch);

  const start = isHome && !hasBranchMoved && checkpoint.tips.own;
  const committed = start ? await changedBetween(repo, start, `refs/heads/${branch}`) : [];
  const checkedOut = committed.filter((path) => !uncommitted.includes(path));
  const meanwhile = { lastAlive, later, checkedOut, hasBranchMoved };
  await refuseTicks(project, checkpoint, meanwhile);
  return meanwhile;
}

/** Whether a change to a file at that time may be a person's. */
export function isPersons({ lastAlive, checkedOut }: Meanwhile, path: string, time: number): boolean {
  return time > lastAlive && !checkedOut.includes(path);
}

/** A roadmap that a person has edited is left alone, and so must not carry an agent's tick. */
async function refuseTicks(project: Project, { books, homeBooks }: Checkpoint, meanwhile: Meanwhile): Promise<void> {
  const { planning } = project;
  const file = planning.pathFor('roadmap');
  const text = (homeBooks ?? books)[file];
  if (!text || !isPersons(meanwhile, project.inRepo(file), changedAt(planning.disk.path(file)))) return;
  const open = parseRoadmap(text, file).phases.filter(({ ticked }) => !ticked);
  const ledger = await readLedger(planning.dir);
  const isCompleted = (id: string): boolean =>
    eventsOf(ledger, 'completion', ledgerKey(planning.phase(id))).some(
      ({ at }) => Date.parse(at) > meanwhile.lastAlive,
    );
  const suspect = attempt(file, () => planning.roadmap()).value?.phases.find(
    ({ id, ticked }) => ticked && open.some((phase) => phase.id === id) && !isCompleted(id),
  );
  if (!suspect) return;
  const { number } = planning.listing(suspect.id);
  throw doubt(
    `${file} was edited after the loop was killed, and has a tick for phase ${number} that may be an agent's.`,
    `Take the tick out, and run this again. If the phase is done, \`pan phase complete ${number}\` ticks it.`,
  );
}

/** A file that is gone has left its time on the folder that held it. */
function changedAt(path: string): number {
  return lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? changedAt(dirname(path));
}

function doubt(message: string, fix: string): PanError {
  return new PanError(IN_DOUBT, message, { fix });
}
