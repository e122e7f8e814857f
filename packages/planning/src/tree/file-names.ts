import { posix } from 'node:path';
import { type NoteKind, slugify } from '../names.ts';
import { padPhaseId } from '../phase-id.ts';
import type { PhaseListing } from './listing.ts';
import type { Planning } from './planning.ts';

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

/** A phase's note of this kind, or where it would be written. */
export function noteFile(planning: Planning, phase: PhaseListing, kind: NoteKind): string {
  return phase.notes[kind] ?? newPhaseFile(planning, phase, padPhaseId(phase.id), kind);
}

/** A document of a folder in whichever letter case it has, or where it would be written. */
export function documentIn(planning: Planning, folder: string, stem: string): string {
  const found = planning.disk.list(folder).files.find((name) => name.toLowerCase() === `${stem}.md`);
  return `${folder}/${found ?? planning.documentName(stem)}`;
}
