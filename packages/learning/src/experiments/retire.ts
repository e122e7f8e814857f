import { renameSync, rmSync } from 'node:fs';
import { PanError } from '@pan/store';
import { timestamp } from '../paths.ts';
import { type Experiment, experimentAt, refuseIfRunning } from './experiment.ts';

/** Renames it, which frees its slug and loses nothing. */
export async function archiveExperiment(experiment: Experiment): Promise<Experiment> {
  if (experiment.name !== experiment.slug) return experiment;
  await refuseIfRunning(experiment);
  const path = `${experiment.path}-archived-${timestamp()}`;
  renameSync(experiment.path, path);
  return experimentAt(path);
}

/** Links in it are removed, and what they lead to is not. Its harvest stays. */
export async function deleteExperiment(experiment: Experiment, { confirm }: { confirm: boolean }): Promise<void> {
  if (!confirm) {
    throw new PanError(
      'not_confirmed',
      `This would delete ${experiment.path} for good, with all that was built in it.`,
      {
        fix: `Add --confirm, or keep it with \`pan experiment archive ${experiment.name}\`.`,
      },
    );
  }
  await refuseIfRunning(experiment);
  rmSync(experiment.path, { recursive: true });
}
