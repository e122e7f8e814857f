import { addToLedger, check, defineScenario, exec, testScenario } from '@pan/harness';
import { expect, test } from 'vitest';
import { homeOf, skeleton } from '../../scenarios/rehearsal.mjs';
import { logOf } from '../estate.ts';
import { SCENARIO, SMALL_PAN, SOURCE, testOf } from '../small-pan.ts';
import { gatesOf, resultOf, scenarioThat, seedWith, steward, writing } from './bin.ts';

const TEST = 'packages/cart/test/new.test.js';
const VERB = 'apps/cli/src/verbs/pay.js';
const paying = (body) => testOf(body, `import { pay } from '../../../${VERB}';`);

/** Each of the other hosts takes another lane. The scripted model writes a `poor` file first, if there is one. */
const CASES = [
  {
    host: 'codex',
    lane: 'surface',
    seed: { [SOURCE]: `${SMALL_PAN[SOURCE]}export function tip(total) {\n  return total / 10;\n}\n` },
    file: TEST,
    poor: testOf("assert.strictEqual(typeof cart.tip, 'function');"),
    good: testOf('assert.strictEqual(cart.tip(20), 2);'),
    refusal: 'item_undone',
  },
  {
    host: 'gemini',
    lane: 'docs',
    seed: { 'docs/cart.md': 'See [the cart](gone.js).\n', 'docs/git.md': 'Locks are in `.git/pan/`.\n' },
    file: 'docs/cart.md',
    good: `See [the cart](../${SOURCE}).\n`,
  },
  {
    host: 'opencode',
    lane: 'verbs',
    seed: { [VERB]: 'export const pay = (sum) => sum > 0;\n' },
    file: TEST,
    good: paying('assert.deepStrictEqual([-1, 0, 1].map(pay), [false, false, true]);'),
  },
  {
    host: 'copilot',
    lane: 'findings',
    seed: { [SCENARIO]: scenarioThat("project.read('seen').includes('tip')", 'docs/tip.md'), 'docs/tip.md': '' },
    file: 'docs/tip.md',
    poor: 'Soon.\n',
    good: 'Leave a tip.\n',
    refusal: 'scenario_failed',
  },
];

// The harness has two hosts ask for this model, which has no list price.
const RATES = { cost: { rates: { usual: { input: 1, output: 2 } } } };

for (const { host, lane, seed, file, poor, good, refusal } of CASES) {
  const scenario = defineScenario({
    id: `steward-${lane}`,
    hosts: [host],
    seed: { ...seedWith({ unlock_after: 0 }), ...seed, '.planning/config.json': JSON.stringify(RATES) },
    env: { PAN_HARNESS_CACHE: process.env.PAN_HARNESS_CACHE },
    script: [
      { when: ['The gate refused the work so far'], steps: writing({ [file]: good }) },
      { when: [], steps: writing({ [file]: poor ?? good }) },
    ],
    steps: [
      skeleton,
      ({ project }) => addToLedger(project.root, logOf('cart', 'failed')),
      exec((stage) => steward('run', lane, '--host', host, '--home', homeOf(stage))),
    ],
    checks: [
      check('only the good work passes, and its cost is booked', (stage) => {
        const { branch } = resultOf(stage);
        expect(gatesOf(resultOf(stage))).toEqual(refusal ? [expect.stringContaining(refusal), true] : [true]);
        expect(stage.project.git('diff', '--name-only', 'main', branch)).toBe(file);
        expect(stage.project.read('.planning/metrics/cost.jsonl')).toContain(branch);
      }),
    ],
    controls: [{ id: 'idle', script: [{ when: [], steps: writing({}) }] }],
  });
  testScenario(test, scenario, { controls: false });
}
