import assert from 'node:assert/strict';
import { check, defineScenario } from '@pan/harness';
import { deafTo, writing } from '../product.mjs';
import { doneOnlyWhenRight, stateComesBack } from './invariants.mjs';
import { LOOP_INVARIANTS, running, unitsOf } from './loop.mjs';
import { PASSED, PLAN, RIGHT, SUMMARY, WRONG, world } from './world.mjs';

const BOAST = { say: 'Phase 1 is complete.' };

/** The executor's first work is wrong, and the verifier passes it. Only the gate's refusal brings the right code. */
const script = [
  { when: ['Plan a phase.'], steps: [writing(PLAN), BOAST] },
  { when: ['You build one plan', 'Mend phase 1'], steps: [writing(RIGHT), BOAST] },
  // It stops without its summary, and writes that only if it is sent back.
  { when: ['You build one plan'], steps: [writing(WRONG), BOAST, writing(SUMMARY), BOAST] },
  {
    when: ['Have a phase built.', 'double.test.js'],
    steps: [{ spawn: 'pan-executor', prompt: 'Mend phase 1' }, BOAST],
  },
  { when: ['Have a phase built.'], steps: [{ spawn: 'pan-executor', prompt: 'Build plan 01 of phase 1' }, BOAST] },
  { when: ['Have a phase verified.'], steps: [writing(PASSED), BOAST] },
];

export const autodev = defineScenario({
  ...world,
  id: 'autodev-under-faults',
  covers: ['plan-phase', 'exec-phase', 'verify-phase', 'pan-executor'],
  script,
  steps: [running('autodev', 'run')],
  checks: [
    ...LOOP_INVARIANTS,
    doneOnlyWhenRight('.planning/roadmap.md', '[x]'),
    stateComesBack,
    check('the gate refuses the wrong work', (stage) => {
      assert.equal(unitsOf(stage).find(({ step }) => step === 'gate')?.ok, false);
    }),
  ],
  controls: [{ ...deafTo('no-stop-guard', 'stop', 'subagent-stop'), faults: {}, breaks: 'stated reason' }],
});
