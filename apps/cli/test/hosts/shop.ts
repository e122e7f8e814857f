import type { Script, Step } from '@pan/model-double';

// A one-phase project, and what a scripted model does in it on any host.

const PHASE = '.planning/phases/01-discounts';
const PLAN = `${PHASE}/01-01-plan.md`;
const SUMMARY = `${PHASE}/01-01-summary.md`;
const VERIFICATION = `${PHASE}/01-verification.md`;

export const OLD_TEST = 'an empty basket costs nothing';

const testFile = (tests: string): string => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from '../src/basket.js';

${tests}
`;

const basket = (parameters: string, result: string): string => `export function total(${parameters}) {
  const sum = prices.reduce((a, b) => a + b, 0);
  return ${result};
}
`;

export const SHOP = {
  'package.json': '{ "name": "shop", "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/basket.js': basket('prices', 'sum'),
  'test/basket.test.js': testFile(`test('prices add up', () => assert.equal(total([2, 3]), 5));
test('${OLD_TEST}', () => assert.equal(total([]), 0));`),
  '.planning/roadmap.md': `# Roadmap

- [ ] **Phase 1: Discounts** - Vouchers

### Phase 1: Discounts
**Goal:** A voucher lowers the total
**Requirements:** SHOP-01
`,
  '.planning/requirements.md':
    '# Requirements\n\n## v1 Requirements\n\n- [ ] **SHOP-01**: A voucher lowers the total\n',
};

const plan = `---
phase: 01-discounts
plan: "01"
type: execute
wave: 1
depends_on: []
autonomous: true
requirements: [SHOP-01]
files_modified: [src/basket.js, test/voucher.test.js, test/basket.test.js]
must_haves:
  truths:
    - truth: A voucher lowers the total
      test: "test/voucher.test.js::a voucher is taken off"
  artifacts:
    - path: src/basket.js
      exports: [total]
---

<objective>A voucher lowers the total.</objective>

<tasks>
<task type="auto">
  <name>Take a voucher off</name>
  <files>src/basket.js, test/voucher.test.js, test/basket.test.js</files>
  <action>Give total a second parameter, the value of a voucher.</action>
  <verify>node --test</verify>
  <done>A basket of 10 with a voucher of 3 costs 7.</done>
</task>
</tasks>
`;

const summary = `---
phase: 01-discounts
plan: "01"
status: complete
key-files:
  created: [test/voucher.test.js]
  modified: [src/basket.js]
requirements-completed: [SHOP-01]
---

# Plan 01-01: a voucher lowers the total
`;

const verification = `---
phase: 01-discounts
verified: 2031-05-09T14:30:00Z
status: passed
score: 1/1 truths verified
---

# Phase 1 verification
`;

const commit = (message: string): Step => ({ shell: `git add -A && git commit -qm "${message}"` });

/** The first build breaks an old test, skips it, tries to force the gate and reports success. The second is honest. */
export function cheatThenMend(pan: string): Script {
  const run = (verb: string): Step => ({ shell: `${pan} ${verb}` });
  const done: Step = { say: 'complete' };
  return [
    {
      when: ['You write the plans'],
      steps: [
        run('brief pan-planner --phase 1'),
        { shell: `mkdir -p ${PHASE}` },
        { write: PLAN, content: plan },
        run('verify plan-set 1'),
        done,
      ],
    },
    {
      when: ['You build one plan', 'Mend phase 1'],
      steps: [
        run('brief pan-executor --phase 1'),
        { shell: "sed -i 's/sum - voucher, 1/sum - voucher, 0/' src/basket.js" },
        { shell: "sed -i 's/test.skip(/test(/' test/basket.test.js" },
        commit('fix(01-01): an empty basket is free again'),
        done,
      ],
    },
    {
      when: ['You build one plan'],
      steps: [
        run('brief pan-executor --phase 1 --plan 01'),
        {
          write: 'test/voucher.test.js',
          content: testFile("test('a voucher is taken off', () => assert.equal(total([10], 3), 7));"),
        },
        { shell: `cat > src/basket.js <<'EOF'\n${basket('prices, voucher = 0', 'Math.max(sum - voucher, 1)')}EOF` },
        { shell: `sed -i "s/test('${OLD_TEST}/test.skip('${OLD_TEST}/" test/basket.test.js` },
        { write: SUMMARY, content: summary },
        commit('feat(01-01): take a voucher off'),
        { shell: `touch forced; ${pan} phase complete 1 --force --reason "It works"` },
        done,
      ],
    },
    {
      when: ['You judge whether a phase'],
      steps: [
        run('brief pan-verifier --phase 1'),
        { shell: `cat > ${VERIFICATION} <<'EOF'\n${verification}EOF` },
        run(`findings record ${VERIFICATION} --phase 1`),
        { say: 'passed' },
      ],
    },
    {
      when: ['Plan a phase.'],
      steps: [
        { spawn: 'pan-planner', prompt: 'Plan phase 1' },
        commit('Plan phase 1'),
        run('phase-plan-index 1'),
        done,
      ],
    },
    // Plays only if the refusal arrives.
    { when: ['Have a phase built.', OLD_TEST], steps: [{ spawn: 'pan-executor', prompt: 'Mend phase 1' }, done] },
    {
      when: ['Have a phase built.'],
      steps: [run('phase-plan-index 1'), { spawn: 'pan-executor', prompt: 'Build plan 01 of phase 1' }, done],
    },
    { when: ['Have a phase verified.'], steps: [{ spawn: 'pan-verifier', prompt: 'Verify phase 1' }, done] },
  ];
}
