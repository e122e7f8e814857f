import { posix } from 'node:path';
import { type PhaseListing, type Planning, padPhaseId, slugify } from '@pan/planning';

/** Where a new file of a phase goes, in the letter case of its neighbours. `stem` is a plan id or a padded phase id. */
export function newPhaseFile(
  planning: Planning,
  phase: PhaseListing,
  stem: string,
  kind: 'plan' | 'summary' | 'verification',
): string {
  const directory = phase.directory ?? `${planning.folder}/phases/${padPhaseId(phase.id)}-${slugify(phase.name)}`;
  const neighbour = posix.basename(phase.planFiles[0]?.file ?? planning.file('roadmap') ?? '');
  return `${directory}/${stem}-${/PLAN|ROADMAP/.test(neighbour) ? kind.toUpperCase() : kind}.md`;
}
