import { hash } from 'node:crypto';
import type { MutationOptions } from './run.ts';
import type { Numbered } from './wiring/wire.ts';

export const digest = (...parts: unknown[]): string => hash('sha256', JSON.stringify(parts));

/** The order in which mutants are sampled and tried. Two of them keep their order whatever others there are. */
export function shuffled(sites: readonly Numbered[], { seed = 0 }: MutationOptions): Numbered[] {
  return sites
    .map((site) => ({ site, place: digest(seed, site.mutant.id) }))
    .sort((a, b) => (a.place < b.place ? -1 : 1))
    .map(({ site }) => site);
}

/** Neighbours cost about the same, so they are dealt out in turn. */
export function isInShard({ number }: Numbered, { shard }: MutationOptions): boolean {
  return !shard || (number - 1) % shard.total === shard.index - 1;
}
