import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const MAY_BE_CODE = /(?<!\.(?:md|jsonl?|txt|log))$|^autodev\/[^/]+\/undone\//i;
const LARGEST_FILE_MB = 50;
const DEEPEST = 16;

export interface Surveyed {
  from: string;
  path: string;
  bytes: number;
  /** Set if it is not to be harvested. */
  why?: string;
}

/** The files at or under a path. No link is followed at all: one that stays inside could still lead to the idea. */
export function survey(source: string, path: string): Surveyed[] {
  const stats = lstatSync(join(source, path));
  const skip = (why: string): Surveyed[] => [{ from: source, path, bytes: 0, why }];
  if (stats.isSymbolicLink() || (stats.isFile() && stats.nlink > 1)) return skip('it is a link');
  if (stats.isDirectory()) {
    if (path.split('/').length > DEEPEST) return skip(`it is more than ${DEEPEST} folders deep`);
    const names = readdirSync(join(source, path)).filter((name) => !name.startsWith('.'));
    return names.sort().flatMap((name) => survey(source, `${path}/${name}`));
  }
  if (!stats.isFile()) return skip('it is not a file');
  if (MAY_BE_CODE.test(path)) return skip('it may be code');
  return stats.size > LARGEST_FILE_MB * 2 ** 20
    ? skip(`it is over ${LARGEST_FILE_MB} MB`)
    : [{ from: source, path, bytes: stats.size }];
}
