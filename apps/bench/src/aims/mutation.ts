import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Folder } from '@pan/harness';
import { shapeOf } from '../inputs/shape.ts';
import { withScratch } from '../measure/scratch.ts';
import { besideStryker, besideSuite } from '../mutation/race.ts';
import { type Runner, SOURCES, smallLibrary } from '../mutation/small-library.ts';
import type { Aim, Figure } from './aim.ts';

const unmeasured = (what: string, limit: number): Figure => ({ what, unit: '×', bound: 'at least', limit });

export const mutationAim: Aim = {
  name: 'mutation',
  async measure(setting) {
    const shape = shapeOf({ seed: setting.seed, phases: 1, done: 0 });
    const onLibrary = (runner: Runner, work: (project: Folder) => Promise<Figure[]>): Promise<Figure[]> =>
      withScratch((folder) => work(new Folder(join(folder, 'project')).write(smallLibrary(runner, shape))));

    const plain = await onLibrary('node', (project) =>
      besideSuite({ name: 'a small node:test suite', project, lines: SOURCES, limit: 3 }, 'node --test', setting),
    );
    const stryker = setting.peers.find(({ name }) => name === 'stryker');
    const beside = stryker
      ? await onLibrary('vitest', (project) => {
          // Both tools use the vitest that is installed beside Stryker.
          symlinkSync(join(stryker.folder, '../..'), project.path('node_modules'));
          return besideStryker({ name: 'a small vitest suite', project, lines: SOURCES, limit: 5 }, stryker, setting);
        })
      : [unmeasured('Mutants a second on a small vitest suite, against Stryker: give its path', 5)];
    return [
      ...plain,
      ...beside,
      unmeasured('Mutants a second on a real library, against Stryker: run `mutation-speed`', 2),
    ];
  },
};
