import { join } from 'node:path';
import { type RunLog, readLedger } from '@pan/harness';
import type { Estate } from '../estate.ts';
import { fetchIfChanged } from './conditional.ts';
import { npmRegistry, type Releases, releasesOf } from './registry.ts';

/** All that the watch can ask about. */
export interface World {
  releases(name: string): Promise<Releases>;
  page(url: string): Promise<string>;
  runs(): Promise<RunLog[]>;
}

export function worldOf({ project: { repo }, home }: Estate, chosen?: string): World {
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
