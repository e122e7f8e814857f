import { PanError } from '@pan/store';
import type { Estate } from '../estate.ts';
import { addToInbox, type Delta, isNews, readInbox } from './inbox.ts';
import { evaluate } from './predicates.ts';
import { readRows } from './rows.ts';
import { type Asking, worldOf } from './world.ts';

export interface Watched {
  rows: number;
  deltas: Delta[];
  unchecked: { row: string; reason: string }[];
}

/** Evaluates every watched row, with no model, and puts what is new in the inbox. */
export async function watch(estate: Estate, options: Asking = {}): Promise<Watched> {
  const rows = (await readRows(estate.project.repo.root)).filter(({ status }) => status === 'watch');
  const world = worldOf(estate, options);
  const inbox = await readInbox(estate.home);
  const at = new Date().toISOString();
  const watched: Watched = { rows: rows.length, deltas: [], unchecked: [] };
  for (const { id: row, why, when } of rows) {
    try {
      const delta = { at, row, why, ...(await evaluate(when, world)) };
      if (isNews(delta, inbox)) watched.deltas.push(delta);
    } catch (error) {
      if (!(error instanceof PanError)) throw error;
      watched.unchecked.push({ row, reason: error.message });
    }
  }
  await addToInbox(estate.home, watched.deltas);
  return watched;
}
