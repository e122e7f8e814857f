import { join } from 'node:path';
import type { Planning } from '@pan/planning';
import { PanError } from '@pan/store';
import { objectIn } from '../experiments/experiment.ts';
import { nameOf } from '../experiments/slug.ts';
import { OPTIMIZATION } from '../paths.ts';
import { alteredIn, HARVEST_FILE, HARVESTED } from './checksums.ts';

/** From the project's root. */
export const HARVESTS = 'experiments';

/** Where records are read, and what is made of them is written: the project itself, or a harvest in it. */
export interface Place {
  planning: Planning;
  title: string;
  experiment: string | null;
  /** A planning folder, or its copy. This and the next are from the project's root. */
  records: string;
  output: string;
}

export function placeOf(planning: Planning, experiment?: string): Place {
  const { folder, disk } = planning;
  if (experiment === undefined)
    return { planning, title: 'the project', experiment: null, records: folder, output: `${folder}/${OPTIMIZATION}` };
  const harvest = `${HARVESTS}/${nameOf(experiment)}`;
  if (!disk.exists(join(harvest, HARVEST_FILE))) {
    throw new PanError('not_harvested', `This project has no harvest of ${experiment}.`, {
      fix: `Run \`pan experiment harvest ${experiment}\`.`,
    });
  }
  const [altered] = alteredIn(disk.path(harvest));
  if (altered) {
    throw new PanError('harvest_altered', `${harvest} is not as it was harvested: ${altered.join(' ')}.`, {
      fix: `Run \`pan experiment harvest ${experiment}\` again, or remove the folder.`,
    });
  }
  const title = `the experiment ${experiment}`;
  return { planning, title, experiment, records: `${harvest}/${HARVESTED}`, output: `${harvest}/learnings` };
}

export function allPlaces(planning: Planning): Place[] {
  const { disk } = planning;
  const harvests = disk.list(HARVESTS).folders.filter((name) => disk.exists(join(HARVESTS, name, HARVEST_FILE)));
  // An experiment that is harvested again after it was archived has a second name.
  const birthOf = (name: string): unknown => objectIn(disk.path(join(HARVESTS, name, HARVEST_FILE))).created_at ?? name;
  const distinct = new Map(harvests.map((name) => [birthOf(name), name]));
  return [undefined, ...distinct.values()].map((experiment) => placeOf(planning, experiment));
}
