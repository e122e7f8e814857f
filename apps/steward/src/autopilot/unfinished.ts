import { join } from 'node:path';
import { readText, writeAtomic } from '@pan/store';
import { billOf, CostLedger, groupBy } from '@pan/usage';
import type { Estate } from '../estate.ts';
import { ledgerOf } from '../rails/spending.ts';
import type { Order } from './source.ts';
import type { Workshop } from './workshop.ts';

const ORDER = 'order.json';

export function workshopFolder({ home }: Estate, lane: string): string {
  return join(home, 'work', lane);
}

/** From here on the workshop outlasts a stop or a kill, and the lane's next run goes on in it. */
export function keepOrder(folder: string, order: Order): Promise<void> {
  return writeAtomic(join(folder, ORDER), JSON.stringify(order));
}

export async function orderIn(folder: string): Promise<Order | undefined> {
  const text = await readText(join(folder, ORDER));
  return text === undefined ? undefined : JSON.parse(text);
}

/** Books in the project's ledger what the loop booked in a workshop's. Nothing counts twice. Gives the dollars. */
export async function carryCosts(estate: Estate, { project }: Workshop, { branch }: Order): Promise<number> {
  const rows = await CostLedger.of(project.planning).rows();
  for (const [host, own] of groupBy(rows, ({ host }) => host)) await ledgerOf(estate).book(host, own, { run: branch });
  return billOf(rows).usd;
}
