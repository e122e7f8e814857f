import { join } from 'node:path';
import { attempt, type Planning } from '@pan/planning';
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
      fix: `Run \`pan experiment harvest ${experiment}\` again, by its archived name if another has its slug now. If it is deleted, remove the folder.`,
    });
  }
  const title = `the experiment ${experiment}`;
  return { planning, title, experiment, records: `${harvest}/${HARVESTED}`, output: `${harvest}/learnings` };
}

/** A harvest that cannot be read holds up no other. */
export function allPlaces(planning: Planning): { places: Place[]; refused: PanError[] } {
  const { disk } = planning;
  const harvests = disk.list(HARVESTS).folders.filter((name) => disk.exists(join(HARVESTS, name, HARVEST_FILE)));
  // A copy of a harvest is no further evidence.
  const births = harvests.map((name) => objectIn(disk.path(join(HARVESTS, name, HARVEST_FILE))).created_at ?? name);
  const read = harvests
    .filter((_, index) => births.indexOf(births[index] ?? '') === index)
    .map((name) => attempt(name, () => placeOf(planning, name)));
  return {
    places: [placeOf(planning), ...read.flatMap(({ value }) => value ?? [])],
    refused: read.flatMap(({ error }) => error ?? []),
  };
}
