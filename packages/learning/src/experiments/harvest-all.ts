import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { type Harvest, type HarvestOptions, harvestExperiment } from './harvest.ts';
import type { Lab } from './lab.ts';
import { statusOf } from './status.ts';

export interface Harvests {
  /** False if one was refused. */
  ok: boolean;
  harvests: Harvest[];
  left: { name: string; why: string }[];
}

/** One that is running, or is refused, does not hold up the others. */
export async function harvestAll(lab: Lab, planning: Planning, options: HarvestOptions = {}): Promise<Harvests> {
  const all: Harvests = { ok: true, harvests: [], left: [] };
  for (const experiment of lab.all().filter(({ name, slug }) => name === slug)) {
    const { name } = experiment;
    try {
      const { status } = await statusOf(experiment);
      if (status === 'running') {
        all.left.push({ name, why: 'It is running.' });
        continue;
      }
      const isKept = options.prune && status === 'pending';
      all.harvests.push(await harvestExperiment(experiment, planning, { ...options, prune: options.prune && !isKept }));
      if (isKept) all.left.push({ name, why: 'It has yet to run, so it is not archived with the rest.' });
    } catch (error) {
      if (!(error instanceof PanError)) throw error;
      all.left.push({ name, why: `${error.message} ${error.fix}` });
      all.ok = false;
    }
  }
  return all;
}
