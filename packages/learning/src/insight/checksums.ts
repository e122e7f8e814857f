import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { objectIn } from '../experiments/experiment.ts';
import { hashOf } from '../optimize/journal.ts';

export const HARVEST_FILE = 'harvest.json';
export const HARVESTED = 'planning';

/** For each of a harvest's records that is not as it was harvested, what has happened to it. Paths are from `folder`. */
export function alteredIn(folder: string): Map<string, string> {
  const { files } = objectIn(join(folder, HARVEST_FILE));
  if (!Array.isArray(files)) return new Map([[HARVEST_FILE, 'is damaged']]);
  const sums = new Map(files.map(Object).map(({ path, sha256 }) => [path, sha256]));
  const found = recordsIn(folder);
  const altered = new Map<string, string>();
  for (const path of sums.keys()) if (!found.has(path)) altered.set(path, 'is gone');
  for (const path of found) {
    if (!sums.has(path)) altered.set(path, 'has been added');
    else if (hashOf(readFileSync(join(folder, path))) !== sums.get(path)) altered.set(path, 'has changed');
  }
  return altered;
}

/** Without the dot files that file managers leave, which are no records. */
function recordsIn(folder: string): Set<string> {
  const copy = join(folder, HARVESTED);
  const entries = existsSync(copy) ? readdirSync(copy, { recursive: true, withFileTypes: true }) : [];
  const files = entries.filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'));
  return new Set(files.map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/')));
}
