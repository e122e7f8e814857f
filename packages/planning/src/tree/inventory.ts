import { basename } from 'node:path/posix';

import { comparePhaseIds } from '../phase-id.ts';
import { archivedDirectories, filesByKind, phaseDirectories } from './listing.ts';
import type { Planning } from './planning.ts';

export interface InventoryOptions {
  /** Files of this kind. Without it, the folders. */
  kind?: 'plan' | 'summary';
  phase?: string;
  includeArchived?: boolean;
}

/** Names of what lies under `phases/`, whatever the roadmap says, in the order of the phases' numbers. */
export function inventory(planning: Planning, { kind, phase, includeArchived }: InventoryOptions): string[] {
  const { disk, folder } = planning;
  const only = phase === undefined ? undefined : planning.listing(phase).id;
  const folders = [
    ...(includeArchived ? archivedDirectories(disk, folder) : []),
    ...phaseDirectories(disk, `${folder}/phases`),
  ]
    .filter(([id]) => (only ?? id) === id)
    .sort(([a], [b]) => comparePhaseIds(a, b))
    .flatMap(([id, paths]) => paths.map((path) => ({ id, path })));
  if (!kind) return folders.map(({ path }) => basename(path));
  return folders.flatMap(({ id, path }) => filesByKind(disk, path, id)[kind]?.map(({ name }) => name) ?? []);
}
