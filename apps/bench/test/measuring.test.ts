import { statSync, symlinkSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { aimsOfCases } from '../src/aims/of-cases.ts';
import { planningTree } from '../src/inputs/planning.ts';
import { shapeOf } from '../src/inputs/shape.ts';
import { typical } from '../src/measure/samples.ts';
import { Stage } from '../src/measure/stage.ts';
import { World } from '../src/measure/world.ts';
import { peersAt } from '../src/peers/find.ts';
import { aimsSection } from '../src/report.ts';

const inWorld = (work) => () => World.use({ seed: 1, phases: 1, done: 0 }, work);
const withBash = test.skipIf(process.platform === 'win32');

withBash(
  'a call that fails or gives the wrong answer is not timed',
  inWorld(async (world) => {
    expect((await world.run({ line: 'echo phase {phase}', says: 'phase 1' })).wall).not.toBeNaN();
    await expect(world.run({ line: 'echo Broken >&2; false' })).rejects.toThrow('exited 1: Broken');
    await expect(world.run({ line: 'echo Nothing', says: '{name}' })).rejects.toThrow('did not say');
  }),
);

withBash(
  'a stage comes back whole, and what a call left alone is not written again',
  inWorld(async (world) => {
    const { project } = world;
    const stage = new Stage([() => project.write({ kept: 'a', edited: 'b', 'gone/file': 'c' })]);
    await world.enter(stage);
    const { ino } = statSync(project.path('kept'));
    project.write({ edited: 'longer', gone: null, 'new/file': '' });
    expect([await world.enter(stage), await world.enter(stage)]).toEqual([true, false]);
    expect([project.read('edited'), project.read('gone/file'), project.exists('new')]).toEqual(['b', 'c', false]);
    expect(statSync(project.path('kept')).ino).toBe(ino);
  }),
);

withBash('a peer is found by its folder, its bin, or where it is installed', () => {
  const folder = createFolder({
    'node_modules/@opengsd/gsd-core/package.json': '{ "name": "@opengsd/gsd-core", "version": "1.2.3" }',
    'node_modules/@opengsd/gsd-core/bin/tools.cjs': '',
    'other/package.json': '{ "name": "other" }',
  });
  const own = folder.path('node_modules/@opengsd/gsd-core');
  symlinkSync(`${own}/bin/tools.cjs`, folder.path('gsd-tools'));
  for (const path of [own, folder.root, folder.path('node_modules'), folder.path('gsd-tools')]) {
    expect(peersAt(path)).toEqual([{ name: 'gsd-core', version: '1.2.3', folder: own }]);
  }
  expect(() => peersAt(folder.path('other'))).toThrow('has none of');
});

test('the seed decides the input', () => {
  const tree = (seed) => planningTree(shapeOf({ seed, phases: 4 }));
  expect(tree(1)).toEqual(tree(1));
  expect(tree(1)['.planning/roadmap.md']).not.toBe(tree(2)['.planning/roadmap.md']);
});

test('an outlier does not move a figure', () => {
  expect([[5], [4, 6], [5, 900, 4], [5, 6, 900, 4]].map(typical)).toEqual([5, 5, 5, 5.5]);
});

test('an aim goes by its worst case, and is not met for want of a peer', () => {
  const timing = (name, aim, large) => ({
    name,
    aim,
    bare: { cpu: 20 },
    pan: { small: { cpu: 24 }, large: { cpu: large } },
    peers: {},
  });
  const table = aimsSection(
    aimsOfCases([timing('a', 'hook', 24), timing('b', 'hook', 30), timing('c', 'read', 24)], 'cpu'),
  );
  expect(table).toMatch(/---\|\n.*large: 1 of 2 meet it; `b` \| 1.5 × .*missed/);
  expect(table).toMatch(/small: 2 of 2 meet it.*\| met/);
  expect(table).toMatch(/pan-wizard, large.*not measured/);
});
