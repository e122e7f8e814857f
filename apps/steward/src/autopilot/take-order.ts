import { PanError } from '@pan/store';
import type { Estate } from '../estate.ts';
import type { Settings } from '../settings.ts';
import { chooseOrder } from './choose.ts';
import type { Lane } from './lanes/lane.ts';
import type { Merged } from './merged.ts';
import type { LaneOptions } from './run.ts';
import type { Order } from './source.ts';
import { keepOrder, orderIn } from './unfinished.ts';
import { build, install, makeWorkshop, removeWorkshop, type Workshop } from './workshop.ts';

interface Start extends LaneOptions {
  folder: string;
  base: string;
  settings: Settings;
  merged: readonly Merged[];
  signal: AbortSignal;
}

/** Finds a lane's next task, and leaves a workshop ready for it. With no task, or in a dry run, it leaves nothing. */
export async function takeOrder(estate: Estate, lane: Lane, start: Start): Promise<Order | undefined> {
  const { folder, base, seed, signal, progress = () => {} } = start;
  try {
    const shop = await makeWorkshop(estate, folder, start);
    progress(`Building ${base.slice(0, 7)} in ${shop.project.repo.root}`);
    await buildOrRefuse(shop, signal);
    progress('Looking for work');
    const order = await chooseOrder(lane, { estate, shop, seed, signal, progress }, start);
    if (!order || start.dryRun) return order;
    progress(`Packing PAN, and installing it for ${start.host.name}`);
    await install(shop, start.host.name);
    await keepOrder(folder, { ...order, prepared: await prepare(lane, order, shop, signal) });
    return await orderIn(folder);
  } finally {
    if (!(await orderIn(folder))) await removeWorkshop(estate, folder);
  }
}

async function prepare(lane: Lane, { task }: Order, shop: Workshop, signal: AbortSignal): Promise<string[]> {
  if (!lane.prepare) return [];
  const { repo } = shop.project;
  const changes = await lane.prepare(task, shop);
  await repo.commit(lane.headline(task), await repo.uncommitted());
  await buildOrRefuse(shop, signal);
  return changes;
}

async function buildOrRefuse(shop: Workshop, signal: AbortSignal): Promise<void> {
  const failure = await build(shop, signal);
  signal.throwIfAborted();
  if (failure) throw new PanError('build_failed', failure, { fix: 'Mend the build on the default branch.' });
}
