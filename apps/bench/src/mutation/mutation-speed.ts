import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Folder } from '@pan/harness';
import { withScratch } from '../measure/scratch.ts';
import type { Options } from '../options.ts';
import { aimsSection } from '../report.ts';
import { print } from '../script.ts';
import { besideStryker, besideSuite } from './race.ts';

/** Mutates lines of a copy of the user's project, beside Stryker or beside plain runs of its suite. */
export function mutationSpeed(options: Options): Promise<void> {
  const {
    paths: [original = ''],
    words: [, ...lines],
    peers,
    suite,
  } = options;
  const stryker = peers.find(({ name }) => name === 'stryker');
  if (lines.length === 0 || Boolean(stryker) === Boolean(suite)) {
    throw new Error('mutation-speed takes a project, its lines, and either --stryker or --suite.');
  }
  return withScratch(async (folder) => {
    const project = new Folder(join(folder, 'project'));
    const filter = (path: string): boolean => path !== join(original, '.git');
    cpSync(original, project.root, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter });
    const race = { name: basename(original), project, lines };
    const figures = stryker
      ? besideStryker({ ...race, limit: 2 }, stryker, options)
      : besideSuite({ ...race, limit: 3 }, String(suite), options);
    print(aimsSection(await figures));
  });
}
