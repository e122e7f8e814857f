import { existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { hideFromGit } from '@pan/autodev';
import type { Planning } from '@pan/planning';
import { isInside, PanError, realPathOf, writeAtomic } from '@pan/store';
import { HARVEST_FILE, HARVESTED, HARVESTS } from '../insight/place.ts';
import { hashOf } from '../optimize/journal.ts';
import { confined } from '../paths.ts';
import { type Experiment, FILES, objectIn, refuseIfRunning } from './experiment.ts';
import { archiveExperiment } from './retire.ts';

const RECORDS =
  /^(?:optimization|autodev|metrics|phases|memory|findings\.jsonl|(?:state|roadmap|requirements)\.md|(?:agent-history|config|experiment|run-state)\.json)$/i;
/** The project's description retells the idea. */
const IDEA = /^(?:idea|project)\.md$/i;
const MAY_BE_CODE = /(?<!\.(?:md|jsonl?|txt|log))$|^autodev\/[^/]+\/undone\//i;
const LARGEST_FILE_MB = 50;
const LARGEST_HARVEST_MB = 500;
const DEEPEST = 16;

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
  const folder = `${HARVESTS}/${experiment.name}`;
  const target = targetOf(experiment, planning, folder);
  await refuseIfRunning(experiment);
  const source = join(experiment.path, FILES.planning);
  const names = readdirSync(source).filter((name) => RECORDS.test(name) || (includeIdea && IDEA.test(name)));
  const found = names.flatMap((name) => survey(source, name));
  const [copy, draft] = [join(target, HARVESTED), join(target, `${HARVESTED}.new`)];
  // What is only on another branch of the experiment stays from the last harvest.
  const earlier = existsSync(copy) ? readdirSync(copy).filter((name) => RECORDS.test(name)) : [];
  const taken = [...earlier.flatMap((name) => survey(copy, name)), ...found].filter(({ why }) => !why);
  const wanted = [...new Map(taken.map((file) => [file.path, file])).values()].sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );
  if (wanted.reduce((sum, { bytes }) => sum + bytes, 0) > LARGEST_HARVEST_MB * 2 ** 20) {
    const message = `The records in ${source} are over ${LARGEST_HARVEST_MB} MB.`;
    throw new PanError('too_large', message, { fix: 'Move whatever is not planning out of there.' });
  }

  hideFromGit(target);
  rmSync(draft, { recursive: true, force: true });
  const files: Harvest['files'] = [];
  for (const { from, path } of wanted) {
    const content = readFileSync(join(from, path));
    await writeAtomic(join(draft, path), content);
    files.push({ path: `${HARVESTED}/${path}`, bytes: content.length, sha256: hashOf(content) });
  }
  rmSync(copy, { recursive: true, force: true });
  renameSync(draft, copy);
  const harvest = {
    slug: experiment.slug,
    folder,
    harvested_at: new Date().toISOString(),
    total_bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    files,
    skipped: found.flatMap(({ path, why }) => (why ? { path, why } : [])),
  };
  await writeAtomic(
    join(target, HARVEST_FILE),
    `${JSON.stringify({ ...harvest, created_at: experiment.created_at }, null, 2)}\n`,
  );
  return prune ? { ...harvest, archived_as: (await archiveExperiment(experiment)).path } : harvest;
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

/** No link is followed at all: one that stays inside could still lead to the idea. */
function survey(source: string, path: string): { from: string; path: string; bytes: number; why?: string }[] {
  const stats = lstatSync(join(source, path));
  const skip = (why: string): ReturnType<typeof survey> => [{ from: source, path, bytes: 0, why }];
  if (stats.isSymbolicLink() || (stats.isFile() && stats.nlink > 1)) return skip('it is a link');
  if (stats.isDirectory()) {
    if (path.split('/').length > DEEPEST) return skip(`it is more than ${DEEPEST} folders deep`);
    const names = readdirSync(join(source, path)).filter((name) => !name.startsWith('.git'));
    return names.sort().flatMap((name) => survey(source, `${path}/${name}`));
  }
  if (!stats.isFile()) return skip('it is not a file');
  if (MAY_BE_CODE.test(path)) return skip('it may be code');
  return stats.size > LARGEST_FILE_MB * 2 ** 20
    ? skip(`it is over ${LARGEST_FILE_MB} MB`)
    : [{ from: source, path, bytes: stats.size }];
}
