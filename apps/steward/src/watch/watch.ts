import { join } from 'node:path';
import { readLedger } from '@pan/harness';
import { PanError } from '@pan/store';
import type { Estate } from '../estate.ts';
import { fetchIfChanged } from './conditional.ts';
import { addToInbox, type Delta, isNews, readInbox } from './inbox.ts';
import { evaluate, type World } from './predicates.ts';
import { npmRegistry, releasesOf } from './registry.ts';
import { watchedRows } from './rows.ts';

export interface Watched {
  rows: number;
  deltas: Delta[];
  unchecked: { row: string; reason: string }[];
}

/** Evaluates every watched row, with no model, and puts what is new in the inbox. */
export async function watch(estate: Estate, options: { registry?: string | undefined } = {}): Promise<Watched> {
  const rows = await watchedRows(estate.project.repo.root);
  const [world, inbox, at] = [
    worldOf(estate, options.registry),
    await readInbox(estate.home),
    new Date().toISOString(),
  ];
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

function worldOf({ project: { repo }, home }: Estate, chosen: string | undefined): World {
  const cache = join(home, 'answers');
  let registry = chosen;
  return {
    async releases(name) {
      registry ??= await npmRegistry(repo.root);
      return releasesOf(name, registry, cache);
    },
    page: (url) => fetchIfChanged(cache, { url, accept: 'text/*', keep: (body) => body }),
    runs: () => readLedger(repo.root),
  };
}
