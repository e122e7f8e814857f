import { availableParallelism } from 'node:os';
import type { Lane, Rig } from '@pan/runners/trials';

const MAX_LANES = 8;

/** Hands out the items in order, side by side if the project's own command runs its tests so. */
export async function onLanes<Item>(
  rig: Rig,
  items: readonly Item[],
  work: (lane: Lane, item: Item) => Promise<void>,
): Promise<void> {
  const queue = [...items];
  const width = rig.isParallel ? Math.min(availableParallelism(), MAX_LANES, queue.length) : 1;
  const lanes = Array.from({ length: width }, async (_, number) => {
    for (let item = queue.shift(); item !== undefined; item = queue.shift()) await work(rig.lane(number), item);
  });
  // No lane may go on after another has thrown.
  await Promise.all(lanes).finally(() => {
    queue.length = 0;
    return Promise.allSettled(lanes);
  });
}
