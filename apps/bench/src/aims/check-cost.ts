import type { Files } from '@pan/harness';
import { COMMIT, writing } from '../cases/stages.ts';
import { MANIFEST, numberedWork } from '../inputs/code.ts';
import { upTo } from '../inputs/shape.ts';
import { inTurns } from '../measure/samples.ts';
import { Stage } from '../measure/stage.ts';
import { World } from '../measure/world.ts';
import type { Aim, Figure, Setting } from './aim.ts';

const ALLOWANCE_MS = 500;

export const checkCostAim: Aim = {
  name: 'check cost',
  measure: async (setting) => [await costWith(10, setting), await costWith(100, setting)],
};

/** An honest change adds a module and its tests to a node:test project that has so many. */
function costWith(modules: number, { seed, clock, effort }: Setting): Promise<Figure> {
  return World.use({ seed, phases: 1, done: 0 }, async (world) => {
    const module = (index: number): Files => numberedWork(index, 10, world.shape);
    const old = writing(() => Object.assign({}, MANIFEST, ...upTo(modules).map(module)));
    await world.enter(new Stage([old, 'git init --quiet', COMMIT, writing(() => module(modules))]));
    const running = (line: string) => () => world.run({ line });
    const { suite, added, check } = await inTurns(
      {
        suite: running('node --test'),
        added: running(`node --test test/m${modules}.test.js`),
        check: running('pan check'),
      },
      effort({ runs: 5, ms: 4_000 }),
    );
    return {
      what: `\`check\` on ${modules} test files, against the suite, the new tests twice and half a second`,
      value: check[clock],
      unit: 'ms',
      bound: 'at most',
      limit: suite[clock] + 2 * added[clock] + ALLOWANCE_MS,
    };
  });
}
