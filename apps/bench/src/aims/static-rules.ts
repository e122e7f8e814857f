import type { Files } from '@pan/harness';
import { COMMIT, writing } from '../cases/stages.ts';
import { numberedWork } from '../inputs/code.ts';
import { type Shape, upTo } from '../inputs/shape.ts';
import { inTurns } from '../measure/samples.ts';
import { Stage } from '../measure/stage.ts';
import { World } from '../measure/world.ts';
import type { Aim, Figure, Setting } from './aim.ts';

export interface Edits {
  before: Files;
  after: Files;
}

const FILES = 300;

export const staticRulesAim: Aim = {
  name: 'static rules',
  measure: (setting) => timeStaticRules(`${FILES} generated files`, generatedEdits, setting),
};

/** The time covers reading the files, loading the grammars and judging, each time in a fresh process. */
export function timeStaticRules(what: string, editsOf: (shape: Shape) => Edits, setting: Setting): Promise<Figure[]> {
  return World.use({ seed: setting.seed, phases: 1, done: 0 }, async (world) => {
    const { before, after } = editsOf(world.shape);
    await world.enter(new Stage([writing(() => before), 'git init --quiet', COMMIT, writing(() => after)]));
    const rules = async () => JSON.parse((await world.run({ line: 'static-rules' })).stdout);
    const times = await inTurns({ rules }, setting.effort({ runs: 7, ms: 4_000 }));
    const value = times.rules[setting.clock];
    return [{ what: `The static rules on a change of ${what}`, value, unit: 'ms', bound: 'at most', limit: 800 }];
  });
}

/** Modules and their tests, of about 15 kB, each of which gains a function or a test. */
function generatedEdits(shape: Shape): Edits {
  const side = (more: number): Files =>
    Object.assign(
      {},
      ...upTo(FILES / 2).map((index) => numberedWork(index, 100 + shape.draw(`${index}`, 60) + more, shape)),
    );
  return { before: side(0), after: side(1) };
}
