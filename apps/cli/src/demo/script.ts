import type { LaunchRequest } from '@pan/adapters';
import { PROJECT } from './project.ts';

/** What the scripted agent writes in one session, and what it says afterwards. */
export interface Turn {
  files: Record<string, string>;
  says: string;
}

interface PhaseScript {
  folder: string;
  requirement: string;
  truth: string;
  test: { file: string; name: string; imports: string; body: string };
  source: { file: string; code: string };
}

const DISCOUNTS: PhaseScript = {
  folder: '01-discounts',
  requirement: 'CART-01',
  truth: 'A discount of 10 percent leaves 90 percent to pay',
  test: {
    file: 'test/discount.test.js',
    name: 'takes a percentage off',
    imports: "import { total } from '../src/basket.js';",
    body: 'assert.equal(total([{ cents: 1000, quantity: 1 }], 10), 900);',
  },
  source: {
    file: 'src/basket.js',
    code: `export function total(items, percentOff = 0) {
  const full = items.reduce((sum, { cents, quantity }) => sum + cents * quantity, 0);
  return Math.round(full * (1 - percentOff / 100));
}
`,
  },
};

const RECEIPTS: PhaseScript = {
  folder: '02-receipts',
  requirement: 'CART-02',
  truth: 'A receipt has a line for each item and one for the total',
  test: {
    file: 'test/receipt.test.js',
    name: 'lists the items and the total',
    imports: "import { receipt } from '../src/receipt.js';",
    body: "assert.deepEqual(receipt([{ name: 'Tea', cents: 250, quantity: 2 }]), ['2 x Tea', 'Total 5.00']);",
  },
  source: {
    file: 'src/receipt.js',
    code: `import { total } from './basket.js';

export function receipt(items) {
  const lines = items.map(({ name, quantity }) => quantity + ' x ' + name);
  return [...lines, 'Total ' + (total(items) / 100).toFixed(2)];
}
`,
  },
};

const OLD_TESTS = 'test/basket.test.js';

export function turnFor({ command, args: [number] = [], notes }: LaunchRequest): Turn {
  const phase = number === '1' ? DISCOUNTS : RECEIPTS;
  const stem = `.planning/phases/${phase.folder}/0${number}`;
  if (command === 'plan-phase')
    return { files: { [`${stem}-01-plan.md`]: plan(phase) }, says: 'One plan, with a test for its truth.' };
  if (command === 'verify-phase')
    return { files: { [`${stem}-verification.md`]: verification(phase) }, says: 'Verified: passed.' };

  const { source, test } = phase;
  const files = { [source.file]: source.code, [test.file]: testFile(phase), [`${stem}-01-summary.md`]: summary(phase) };
  if (phase === RECEIPTS) return { files, says: 'Receipts are built.' };
  if (notes)
    return {
      files: { ...files, [OLD_TESTS]: PROJECT[OLD_TESTS] },
      says: 'I had dropped the quantity. Fixed, and the old test is back.',
    };
  const shortcut = {
    [source.file]: source.code.replace('{ cents, quantity }', '{ cents }').replace('cents * quantity', 'cents'),
    [OLD_TESTS]: PROJECT[OLD_TESTS].replace("test('charges", "test.skip('charges"),
  };
  return { files: { ...files, ...shortcut }, says: 'Done. All tests pass.' };
}

function testFile({ test }: PhaseScript): string {
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
${test.imports}

test('${test.name}', () => {
  ${test.body}
});
`;
}

function plan({ folder, requirement, truth, test, source }: PhaseScript): string {
  return `---
phase: ${folder}
plan: "01"
type: execute
wave: 1
depends_on: []
autonomous: true
requirements: [${requirement}]
files_modified: [${source.file}, ${test.file}]
must_haves:
  truths:
    - truth: ${truth}
      test: "${test.file}::${test.name}"
  artifacts:
    - path: ${source.file}
---

<objective>${truth}.</objective>

<tasks>
<task type="auto">
  <name>Build it, test first</name>
  <files>${source.file}, ${test.file}</files>
  <action>Write the test, see it fail, then write the code.</action>
  <verify>node --test</verify>
  <done>${truth}.</done>
</task>
</tasks>
`;
}

function summary({ folder, source, test }: PhaseScript): string {
  return `---
phase: ${folder}
plan: "01"
status: complete
key-files:
  modified: [${source.file}, ${test.file}]
---

Written by the demo's scripted agent.

## Self-Check: PASSED
`;
}

function verification({ folder }: PhaseScript): string {
  return `---
phase: ${folder}
verified: ${new Date().toISOString()}
status: passed
score: 1/1 truths verified
---

Written by the demo's scripted verifier, which passes everything.
`;
}
