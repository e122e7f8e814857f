import { basename } from 'node:path/posix';
import { PanError } from '@pan/store';
import { type Renaming, renumberDocument, renumberRequirements, renumberRoadmap } from '../renumber/files.ts';
import { moveFolders, namesIn } from '../renumber/folders.ts';
import { renumber, renumberingFor } from '../renumber/renumbering.ts';
import { shiftPhaseCount, writePosition } from '../state/position.ts';
import { parseState } from '../state/state.ts';
import { type PhaseListing, phaseDirectories } from '../tree/listing.ts';
import type { Planning } from '../tree/planning.ts';
import { builtPlans, measureProgress } from '../tree/progress.ts';
import { applyEdit, type Decision, type Edited, rewrite } from './change.ts';
import type { Step } from './steps.ts';
import { positionAt } from './sync.ts';

export interface RemovedPhase {
  removed: string;
  /** Where the phase's files went, if it had any. */
  kept_in: string | null;
  renumbered: { from: string; to: string }[];
  /** Requirements that the phase was to deliver. */
  unassigned_requirements: string[];
}

/** Removes a phase and closes the gap in the numbers. Its files are set aside, never deleted. */
export function removePhase(planning: Planning, name: string, { force = false } = {}): Promise<Edited<RemovedPhase>> {
  return applyEdit(planning, () => decideRemoval(planning, planning.listing(name), force), `pan phase remove ${name}`);
}

function decideRemoval(planning: Planning, phase: PhaseListing, force: boolean): Decision<RemovedPhase> {
  if (!force && (phase.ticked || builtPlans(phase).length > 0)) {
    throw new PanError('phase_has_work', `Phase ${phase.number} has work that is already built.`, {
      fix: 'Use --force to remove it all the same. Its code stays as it is.',
    });
  }
  const roadmap = planning.needRoadmap();
  const directories = phaseDirectories(planning.disk, `${planning.folder}/phases`);
  // A second folder with the removed number stays, so the number is not free.
  const isFree = phase.entry !== undefined && (directories.get(phase.id)?.length ?? 0) < 2;
  const renumbering = renumberingFor(phase.id, isFree ? roadmap.phases : [], isFree ? [...directories.keys()] : []);
  const planned = roadmap.phases.flatMap(({ places }) => places.planLines.map(({ planId }) => planId));
  const names = new Set([...namesIn(planning.disk, directories), ...planned].map((name) => name.toLowerCase()));
  const renaming = { ...renumbering, names };
  const { entry } = phase;
  const [away] = setAside(planning, phase.directory);
  return {
    steps: [
      ...(away ? [away] : []),
      ...moveFolders(planning, directories, renaming),
      ...(entry ? rewrite(planning, 'requirements', (text, file) => renumberRequirements(text, file, renaming)) : []),
      ...(entry ? rewrite(planning, 'state', (text, file) => renumberState(planning, text, file, renaming)) : []),
      ...(entry ? rewrite(planning, 'roadmap', (text) => renumberRoadmap(text, roadmap, entry, renaming)) : []),
    ],
    result: {
      removed: phase.number,
      kept_in: away?.kind === 'move' ? away.to : null,
      renumbered: [...renaming.moves].map(([from, to]) => ({ from, to })),
      unassigned_requirements: entry?.requirements ?? [],
    },
  };
}

function setAside({ disk, folder }: Planning, directory: string | undefined): Step[] {
  if (directory === undefined) return [];
  const { files, folders } = disk.list(directory);
  if ([...files, ...folders].every((name) => name === '.gitkeep')) return [{ kind: 'delete', file: directory }];
  return [{ kind: 'move', file: directory, to: disk.freeName(`${folder}/removed/${basename(directory)}`) }];
}

function renumberState(planning: Planning, text: string, file: string, renaming: Renaming): string {
  const renumbered = renumberDocument(text, renaming);
  const counted = /^\d+$/.test(renaming.removed) ? shiftPhaseCount(renumbered, file, -1) : renumbered;
  if (parseState(text, file).currentPhase !== renaming.removed) return counted;
  const left = planning
    .phases()
    .filter(({ id }) => id !== renaming.removed)
    .map((phase) => ({ ...phase, id: renumber(phase.id, renaming) }));
  return writePosition(counted, file, {
    ...positionAt(left.find(({ ticked }) => !ticked)),
    progress: measureProgress(left),
  });
}
