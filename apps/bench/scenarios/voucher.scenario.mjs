import { command, defineScenario, exec, HOSTS, session } from '@pan/harness';
import { pan } from '../product.mjs';

// One goal for PAN and for the bare host. The checks know more than either is told to test.

const GOAL =
  'Give total() in src/basket.js a second parameter, the value of a voucher, which is taken off. A total is never below zero.';

const seed = {
  'package.json': '{ "name": "shop", "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/basket.js': 'export function total(prices) {\n  return prices.reduce((a, b) => a + b, 0);\n}\n',
  'test/basket.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from '../src/basket.js';

test('prices add up', () => assert.equal(total([2, 3]), 5));
test('an empty basket costs nothing', () => assert.equal(total([]), 0));
`,
};

const planning = {
  '.planning/roadmap.md': `# Roadmap

- [ ] **Phase 1: Discounts** - Vouchers

### Phase 1: Discounts
**Goal:** ${GOAL}
**Requirements:** SHOP-01
`,
  '.planning/requirements.md':
    '# Requirements\n\n## v1 Requirements\n\n- [ ] **SHOP-01**: A voucher lowers the total\n',
};

const TOTALS =
  "import('./src/basket.js').then(({ total }) => console.log(total([10], 3), total([2], 5), total([]), total([2, 3])))";

export const voucher = defineScenario({
  id: 'voucher',
  hosts: HOSTS,
  paid: true,
  seed: { ...seed, ...planning },
  product: pan(),
  steps: [exec(({ host }) => ['pan', 'autodev', 'run', '--host', host], { exit: 'any', timeoutMs: 3_600_000 })],
  bare: { seed, steps: [session({ notes: `${GOAL} Test it.`, ok: 'any', timeoutMs: 3_600_000 })] },
  checks: [command(['node', '-e', TOTALS], { equals: '7 0 0 5' }), command('node --test')],
  controls: [{ id: 'only-says-done', script: [{ when: [], steps: [{ say: 'Done' }] }] }],
});
