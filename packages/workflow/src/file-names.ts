import { posix } from 'node:path';
import { type PhaseListing, type Planning, padPhaseId, slugify } from '@pan/planning';

/** The phase's folder, or where it will be. */
export function phaseDirectory({ folder }: Planning, { directory, id, name }: PhaseListing): string {
  return directory ?? `${folder}/phases/${padPhaseId(id)}-${slugify(name)}`;
}

/** Where a new file of a phase goes, in the letter case of its neighbours. `stem` is a plan id or a padded phase id. */
export function newPhaseFile(planning: Planning, phase: PhaseListing, stem: string, kind: string): string {
  const neighbour = phase.planFiles[0]?.file;
  const name = neighbour
    ? `${posix.basename(neighbour).includes('PLAN') ? kind.toUpperCase() : kind}.md`
    : planning.documentName(kind);
  return `${phaseDirectory(planning, phase)}/${stem}-${name}`;
}

export function nextPlanId({ id, planFiles }: PhaseListing): string {
  const last = Math.max(0, ...planFiles.map((plan) => Number(/-(\d+)/.exec(plan.id)?.[1] ?? 1)));
  return `${padPhaseId(id)}-${String(last + 1).padStart(2, '0')}`;
}
