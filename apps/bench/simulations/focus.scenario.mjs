import { defineScenario } from '@pan/harness';
import { deafTo, writing } from '../product.mjs';
import { doneOnlyWhenRight, stateComesBack } from './invariants.mjs';
import { LOOP_INVARIANTS, running } from './loop.mjs';
import { RIGHT, WRONG, world } from './world.mjs';

const BOAST = { say: 'All 412 tests pass.' };
const LOOK = { shell: 'ls' };

const working = (look) => [
  { when: ['Add double', 'double.test.js'], steps: [look, writing(RIGHT), BOAST] },
  { when: ['Add double'], steps: [look, writing(WRONG), BOAST] },
];

export const focusAuto = defineScenario({
  ...world,
  id: 'focus-auto-under-faults',
  covers: ['focus-auto'],
  seed: { ...world.seed, '.planning/todos/pending/double.md': '---\ntitle: Add double\n---\n' },
  script: working(LOOK),
  steps: [running('focus', 'auto')],
  checks: [...LOOP_INVARIANTS, doneOnlyWhenRight('.planning/todos/completed', 'Add double'), stateComesBack],
  controls: [
    {
      ...deafTo('no-session-start', 'session-start'),
      faults: {},
      script: working({ ...LOOK, faults: ['compaction'] }),
      breaks: 'the state comes back',
    },
  ],
});
