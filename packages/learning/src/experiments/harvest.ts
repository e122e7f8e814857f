import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Planning } from '@pan/planning';
import { hideFromGit, isInside, PanError, realPathOf, writeAtomic } from '@pan/store';
import { alteredIn, HARVEST_FILE, HARVESTED } from '../insight/checksums.ts';
import { HARVESTS } from '../insight/place.ts';
import { hashOf } from '../optimize/journal.ts';
import { confined } from '../paths.ts';
import { type Experiment, FILES, objectIn, refuseIfRunning } from './experiment.ts';
import { archiveExperiment } from './retire.ts';
import { type Surveyed, survey } from './survey.ts';

const RECORDS =
  /^(?:optimization|autodev|metrics|phases|memory|findings\.jsonl|(?:state|roadmap|requirements)\.md|(?:agent-history|config|experiment|run-state)\.json)$/i;
/** The project's description retells the idea. */
const IDEA = /^(?:idea|project)\.md$/i;
const LARGEST_HARVEST_MB = 500;

export interface Harvest {
  slug: string;
  /** From the project's root. */
  folder: string;
  harvested_at: string;
  total_bytes: number;
  /** From `folder`. */
  files: { path: string; bytes: number; sha256: string }[];
  skipped: { path: string; why: string }[];
  archived_as?: string;
}

export interface HarvestOptions {
  includeIdea?: boolean | undefined;
  /** Archive the experiment afterwards. */
  prune?: boolean | undefined;
}

/** Copies an experiment's records into the project, where git ignores them. An earlier harvest's reports are kept. */
export async function harvestExperiment(
  experiment: Experiment,
  planning: Planning,
  { includeIdea, prune }: HarvestOptions = {},
): Promise<Harvest> {
  const folder = folderOf(experiment, planning);
  const target = targetOf(experiment, planning, folder);
  await refuseIfRunning(experiment);
  const source = join(experiment.path, FILES.planning);
  const names = readdirSync(source).filter((name) => RECORDS.test(name) || (includeIdea && IDEA.test(name)));
  const found = names.flatMap((name) => survey(source, name));
  const [copy, draft] = [join(target, HARVESTED), join(target, `${HARVESTED}.new`)];
  const candidates = [...new Map([...earlierIn(target), ...found].map((file) => [file.path, file])).values()];
  const wanted = candidates.filter(({ why }) => !why).sort((a, b) => (a.path < b.path ? -1 : 1));
  if (wanted.reduce((sum, { bytes }) => sum + bytes, 0) > LARGEST_HARVEST_MB * 2 ** 20) {
    const message = `The records in ${source} are over ${LARGEST_HARVEST_MB} MB.`;
    throw new PanError('too_large', message, { fix: 'Move whatever is not planning out of there.' });
  }

  rmSync(draft, { recursive: true, force: true });
  // First, since it shows whose folder this is if the harvest is cut short.
  mkdirSync(draft, { recursive: true });
  hideFromGit(target);
  const files: Harvest['files'] = [];
  for (const { from, path } of wanted) {
    const content = readFileSync(join(from, path));
    await writeAtomic(join(draft, path), content);
    files.push({ path: `${HARVESTED}/${path}`, bytes: content.length, sha256: hashOf(content) });
  }
  const harvest = {
    slug: experiment.slug,
    folder,
    harvested_at: new Date().toISOString(),
    total_bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    files,
    skipped: candidates.flatMap(({ path, why }) => (why ? { path, why } : [])),
  };
  await writeAtomic(
    join(target, HARVEST_FILE),
    `${JSON.stringify({ ...harvest, created_at: experiment.created_at }, null, 2)}\n`,
  );
  rmSync(copy, { recursive: true, force: true });
  renameSync(draft, copy);
  return prune ? { ...harvest, archived_as: (await archiveExperiment(experiment)).path } : harvest;
}

/** What is only on another branch of the experiment stays from the last harvest, unless it has been altered since. */
function earlierIn(target: string): Surveyed[] {
  const copy = join(target, HARVESTED);
  if (!existsSync(copy)) return [];
  const altered = alteredIn(target);
  const files = readdirSync(copy).flatMap((name) => (RECORDS.test(name) ? survey(copy, name) : []));
  return files.map((file) => {
    const isAltered = altered.has(HARVEST_FILE) || altered.has(`${HARVESTED}/${file.path}`);
    return isAltered ? { ...file, why: 'it is not as it was harvested' } : file;
  });
}

/** An archived experiment keeps the harvest that it has. A first one is named by its slug, if no other has that now. */
function folderOf({ name, slug, path, created_at }: Experiment, { root }: Planning): string {
  const [short, long] = [`${HARVESTS}/${slug}`, `${HARVESTS}/${name}`];
  const isSlugFree = !existsSync(join(dirname(path), slug));
  const owner = objectIn(join(root, short, HARVEST_FILE)).created_at;
  const isUnclaimed = owner === undefined && isSlugFree && !existsSync(join(root, long));
  return owner === created_at || isUnclaimed ? short : long;
}

function targetOf({ name, path, created_at }: Experiment, { root }: Planning, folder: string): string {
  if (isInside(path, realPathOf(root)))
    throw new PanError('usage', `This is ${name} itself.`, {
      fix: 'Run this in the project that should learn from it.',
    });
  const target = confined(root, folder);
  const isOurs = [HARVEST_FILE, `${HARVESTED}.new`].some((own) => existsSync(join(target, own)));
  const earlier = objectIn(join(target, HARVEST_FILE)).created_at ?? created_at;
  if (!existsSync(target) || (isOurs && earlier === created_at)) return target;
  const what = isOurs ? `the harvest of an earlier experiment named ${name}` : 'no harvest';
  throw new PanError('harvest_in_the_way', `${target} exists, and is ${what}.`, { fix: 'Rename it, or remove it.' });
}
