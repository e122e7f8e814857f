import { existsSync, mkdirSync } from 'node:fs';
import { findStopFile } from '@pan/autodev';
import { readLedger } from '@pan/harness';
import { branchTips, Workbench } from '@pan/repo';
import { type Bill, billOf } from '@pan/usage';
import { LANES } from '../autopilot/lanes/index.ts';
import { unnamedSurface } from '../autopilot/lanes/tests.ts';
import { isProposed, type Merged, mergedWork } from '../autopilot/merged.ts';
import { type LaneState, laneStates } from '../autopilot/unlock.ts';
import { type Estate, trunkOf } from '../estate.ts';
import { BOT, ledgerOf, startOfMonth, stewardRows } from '../rails/spending.ts';
import { settingsAt } from '../settings.ts';
import { type Standing, standingsIn } from '../standings.ts';
import { type Delta, readInbox } from '../watch/inbox.ts';
import type { Candidate } from '../watch/rows.ts';
import { readPasses } from '../watch/suggest.ts';
import { type Figures, mutantFigures, recordWeek, testFigures, weekOf } from './figures.ts';

const WEEK_MS = 7 * 86_400_000;
// The loop keeps refused work under a longer name.
const OF_TASK = /^bot\/\w+\/[\da-f]+$/;

/** All that the report says, as plain data. */
export interface State {
  now: number;
  commit: string;
  weeks: Figures[];
  /** Undefined where this machine has no such record. */
  standings: Standing[] | undefined;
  spend: { week: Bill; month: Bill } | undefined;
  capUsd: number;
  deltas: Delta[];
  candidates: Candidate[];
  lanes: LaneState[];
  merged: Merged[];
  waiting: string[];
  /** Branches whose run was cut short, before the gate had passed them. */
  unfinished: string[];
  /** Set while the kill switch is on. */
  stopFile: string | undefined;
}

interface Gathering {
  tests?: string | undefined;
  mutants?: string | undefined;
  now?: Date;
  signal?: AbortSignal;
}

export async function gatherState(
  estate: Estate,
  { tests, mutants, now = new Date(), signal }: Gathering,
): Promise<State> {
  const { repo, planning } = estate.project;
  const commit = await trunkOf(estate);
  const [settings, work, runs] = await Promise.all([
    settingsAt(repo, commit),
    mergedWork(repo, commit),
    readLedger(repo.root),
  ]);
  const since = now.getTime() - WEEK_MS;
  const unnamed = await Workbench.use(repo, async (bench) => {
    const tree = await bench.tree(commit);
    return (await unnamedSurface(tree, tree.paths)).map(({ file, subject }) => `${subject} in ${file}`);
  });
  const measured = { ...(tests && (await testFigures(tests))), ...(mutants && (await mutantFigures(mutants))) };
  const spentSince = async (time: string): Promise<Bill> => billOf(await stewardRows(estate, { since: time }));
  const branches = [...(await branchTips(repo, [`${BOT}*/*`])).keys()].filter(
    (name) => OF_TASK.test(name) && !work.some(({ branch }) => branch === name),
  );
  const proposed = await Promise.all(branches.map((branch) => isProposed(repo, branch)));
  signal?.throwIfAborted();
  mkdirSync(estate.home, { recursive: true });
  return {
    now: now.getTime(),
    commit,
    weeks: await recordWeek(estate.home, { week: weekOf(now), ...measured, unnamed }),
    standings: runs.length > 0 ? standingsIn(runs) : undefined,
    spend: existsSync(ledgerOf(estate).file)
      ? { week: await spentSince(new Date(since).toISOString()), month: await spentSince(startOfMonth(now)) }
      : undefined,
    capUsd: settings.monthly_usd,
    deltas: (await readInbox(estate.home)).filter(({ at }) => Date.parse(at) >= since),
    candidates: (await readPasses(estate.home)).flatMap(({ at, candidates }) =>
      Date.parse(at) >= since ? candidates : [],
    ),
    lanes: laneStates(
      LANES.map(({ name }) => name),
      work,
      settings.unlock_after,
    ),
    merged: work.filter(({ at, isReverted }) => at >= since || isReverted),
    waiting: branches.filter((_, index) => proposed[index]),
    unfinished: branches.filter((_, index) => !proposed[index]),
    stopFile: findStopFile(planning),
  };
}
