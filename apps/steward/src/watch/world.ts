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

export interface Asking {
  /** By default, npm's own. */
  registry?: string | undefined;
  signal?: AbortSignal | undefined;
}

export function worldOf({ project: { repo }, home }: Estate, { registry, signal }: Asking): World {
  const cache = join(home, 'answers');
  return {
    async releases(name) {
      registry ??= await npmRegistry(repo.root);
      return releasesOf(name, registry, cache, signal);
    },
    page: (url) => fetchIfChanged(cache, { url, signal, accept: 'text/*', keep: (body) => body }),
    runs: () => readLedger(repo.root),
  };
}
