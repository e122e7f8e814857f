import { copyFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type AutodevOptions, type AutodevResult, runAutodev } from '@pan/autodev';
import { writeDossier } from '@pan/autodev/dossier';
import { pushBranch, setBranch, Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { type Estate, trunkOf } from '../estate.ts';
import { refuseBrokenCanaries } from '../rails/canaries.ts';
import { leftThisMonth, onDuty } from '../rails/spending.ts';
import { type Settings, settingsAt } from '../settings.ts';
import { dossierFolder, refuseUnknownPath } from './choose.ts';
import { LANES } from './lanes/index.ts';
import type { Lane } from './lanes/lane.ts';
import { type Merged, mergedWork } from './merged.ts';
import { type Order, sourceFor } from './source.ts';
import { takeOrder } from './take-order.ts';
import { carryCosts, orderIn, workshopFolder } from './unfinished.ts';
import { laneStates } from './unlock.ts';
import { install, openWorkshop, removeWorkshop, type Workshop } from './workshop.ts';

export interface LaneOptions extends Pick<AutodevOptions, 'host' | 'signal' | 'onEvent'> {
  /** For this task, if that is less than what is left of the month's cap. */
  maxUsd: number;
  seed: number;
  only?: string | undefined;
  test?: string | undefined;
  dryRun?: boolean | undefined;
  push?: boolean | undefined;
  progress?(line: string): void;
}

export type LaneResult =
  | { outcome: 'idle' }
  | ({ outcome: 'planned'; obstacles: string[] } & Order)
  | ({ outcome: 'passed' | 'refused' | 'unfinished'; run: AutodevResult; dossier?: string; pushed: boolean } & Order);

/** Takes one task of a lane through PAN's loop, to a branch and a dossier. */
export function runLane(estate: Estate, lane: Lane, options: LaneOptions): Promise<LaneResult> {
  return onDuty(estate, options.signal, async (signal) => {
    const base = await trunkOf(estate);
    const [settings, merged] = await Promise.all([
      settingsAt(estate.project.repo, base),
      mergedWork(estate.project.repo, base),
    ]);
    const obstacles: string[] = [];
    // A dry run goes on, and tells of what would refuse a real one.
    const tell = (error: unknown): number => {
      if (!options.dryRun || !(error instanceof PanError)) throw error;
      obstacles.push(`${error.message} ${error.fix}`);
      return 0;
    };
    await Workbench.use(estate.project.repo, async (bench) => {
      const tree = await bench.tree(base);
      refuseUnknownPath(tree, options.only);
      await refuseBrokenCanaries(tree, settings.canaries).catch(tell);
    });
    const lock = lockOn(lane, merged, settings);
    if (lock) tell(lock);
    await carryUnfinished(estate, settings);
    const left = await leftThisMonth(estate, settings.monthly_usd).catch(tell);

    const folder = workshopFolder(estate, lane.name);
    const unfinished = await orderIn(folder);
    const order = unfinished ?? (await takeOrder(estate, lane, { ...options, folder, base, settings, merged, signal }));
    if (!order) return { outcome: 'idle' };
    if (options.dryRun) return { outcome: 'planned', obstacles, ...order };
    const shop = await openWorkshop(folder, settings);
    if (unfinished) await install(shop, options.host.name);

    const { host, onEvent, maxUsd } = options;
    // The loop's cap covers all that the task has spent, and so does the month's total.
    const cap = Math.min(maxUsd, left + (await carryCosts(estate, shop, order)));
    const loop = { host, onEvent, signal, maxUsd: cap, maxUsdDay: cap, env: shop.env, branch: order.branch };
    const run = await runAutodev(shop.project, { ...loop, source: sourceFor(lane, order, shop) });
    return conclude(estate, shop, order, run, options.push);
  });
}

function lockOn({ name }: Lane, merged: readonly Merged[], settings: Settings): PanError | undefined {
  const states = laneStates(
    LANES.map((lane) => lane.name),
    merged,
    settings.unlock_after,
  );
  const { waitsFor } = states.find(({ lane }) => lane === name) ?? {};
  if (!waitsFor) return undefined;
  return new PanError('lane_locked', `The lane ${name} is locked: it waits for ${waitsFor}.`, {
    fix: 'Run that lane.',
  });
}

/** A run that was killed has not brought its costs home. */
async function carryUnfinished(estate: Estate, settings: Settings): Promise<void> {
  for (const folder of LANES.map(({ name }) => workshopFolder(estate, name))) {
    const order = await orderIn(folder);
    if (order) await carryCosts(estate, await openWorkshop(folder, settings), order);
  }
}

async function conclude(
  estate: Estate,
  shop: Workshop,
  order: Order,
  run: AutodevResult,
  push = false,
): Promise<LaneResult> {
  const { repo } = estate.project;
  await carryCosts(estate, shop, order);
  const last = run.units.at(-1);
  if (!run.blackbox || !last?.ok || last.step === 'execute')
    return { outcome: 'unfinished', ...order, run, pushed: false };

  const folder = dossierFolder(estate, order.branch);
  const { html: dossier } = await writeDossier(shop.project, { folder });
  const blackbox = join(folder, basename(run.blackbox));
  await copyFile(run.blackbox, blackbox);
  await removeWorkshop(estate, shop.folder);
  const hasPassed = last.step === 'gate';
  if (!hasPassed) await setBranch(repo, order.branch, undefined);
  if (hasPassed && push) await pushBranch(repo, order.branch);
  return {
    outcome: hasPassed ? 'passed' : 'refused',
    ...order,
    run: { ...run, blackbox },
    dossier,
    pushed: hasPassed && push,
  };
}
