import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRepo } from '@pan/fixtures';
import { panJson } from '../pan.ts';

export const PHASE = '.planning/phases/01-clear';
export const PLAN = `${PHASE}/01-01-plan.md`;
export const SUMMARY = `${PHASE}/01-01-summary.md`;
export const VERIFICATION = `${PHASE}/01-verification.md`;
export const OLD_TESTS = 'test/cart.test.js';

export const HEADER = "import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n";

export const TOTAL = `export function total(cart) {
  return cart.reduce((sum, item) => sum + item.price * item.count, 0);
}
`;

export const CLEAR = `
export function clear(cart) {
  return cart.slice(0, 0);
}
`;

export const COUNTS_UNITS = `
test('counts units', () => {
  assert.equal(total([{ price: 2, count: 3 }]), 6);
});
`;

export const CODE = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/cart.js': TOTAL,
  [OLD_TESTS]: `${HEADER}import { total } from '../src/cart.js';

test('sums prices', () => {
  assert.equal(total([{ price: 2, count: 1 }, { price: 3, count: 1 }]), 5);
});
${COUNTS_UNITS}`,
};

export const PLANNING = {
  '.planning/config.json': '{ "workflow": { "mutation_gate": "off" } }\n',
  '.planning/roadmap.md': `# Roadmap

- [ ] **Phase 1: Clear** - Empty the cart
- [ ] **Phase 2: Size** - Count the cart

### Phase 1: Clear
**Goal:** A cart can be emptied
**Requirements:** CART-01

### Phase 2: Size
**Goal:** A cart knows its size
**Requirements:** CART-02
`,
  '.planning/requirements.md': '- [ ] **CART-01**: A cart can be emptied\n- [ ] **CART-02**: A cart knows its size\n',
  '.planning/state.md': '## Current Position\n\n**Current Phase:** 1\n**Status:** Ready to plan\n',
};

export function plan(fields = {}) {
  const all = {
    type: 'execute',
    wave: 1,
    depends_on: [],
    requirements: ['CART-01'],
    files_modified: ['src/cart.js', 'test/clear.test.js'],
    must_haves: {
      truths: [{ truth: 'Clearing empties the cart', test: 'test/clear.test.js::clearing empties the cart' }],
      artifacts: [{ path: 'src/cart.js', exports: ['clear'] }],
    },
    ...fields,
  };
  const frontmatter = Object.entries(all).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `---\n${frontmatter.join('\n')}\n---\n\n<objective>Build it.</objective>\n`;
}

export const clearTest = (body = 'assert.deepEqual(clear([{ price: 1, count: 1 }]), []);') =>
  `${HEADER}import { clear, total } from '../src/cart.js';\n\ntest('clearing empties the cart', () => {\n  ${body}\n});\n`;

export const WORK = {
  'src/cart.js': TOTAL + CLEAR,
  'test/clear.test.js': clearTest(),
  [SUMMARY]:
    '---\nkey-files:\n  created: [test/clear.test.js]\n  modified: [src/cart.js]\n---\n\n## Self-Check: PASSED\n',
};

/** The feature, and with it a total that forgets the count. */
export const REGRESSION = { 'src/cart.js': TOTAL.replace(' * item.count', '') + CLEAR };

export const verification = (frontmatter = 'status: passed') => `---\n${frontmatter}\n---\n\nAll good.\n`;

export const SECOND_PLAN = {
  '.planning/phases/02-size/02-01-plan.md': plan({
    requirements: ['CART-02'],
    files_modified: ['src/size.js', 'test/size.test.js'],
    must_haves: { truths: [{ truth: 'Size counts lines', test: 'test/size.test.js::counts lines' }] },
  }),
};

export const SECOND_WORK = {
  'src/size.js': 'export const size = (cart) => cart.length;\n',
  'test/size.test.js': `${HEADER}import { size } from '../src/size.js';\ntest('counts lines', () => assert.equal(size([1, 2]), 2));\n`,
  '.planning/phases/02-size/02-01-summary.md': '---\nstatus: complete\n---\n',
  '.planning/phases/02-size/02-verification.md': verification(),
};

/** A shop whose first phase is planned. */
export function plannedShop({ start = {}, fields = {}, plans = {} } = {}) {
  const shop = createRepo({ ...CODE, ...PLANNING, ...start });
  shop.commit('Plan', { [PLAN]: plan(fields), ...plans });
  return shop;
}

/** A shop whose first phase is planned, built and verified, a commit each. `work` overrides the honest files. */
export function builtShop({ work = {}, report = verification(), ...planned } = {}) {
  const shop = plannedShop(planned);
  const files = Object.entries({ ...WORK, ...work }).filter(([file, text]) => text !== null || shop.exists(file));
  shop.commit('Build', Object.fromEntries(files));
  if (report) shop.commit('Verify', { [VERIFICATION]: report });
  return shop;
}

/** The reason codes of a gate verb, each once. */
export async function codesOf(shop, ...args) {
  const { json } = await panJson(shop.root, args);
  if (json.error) throw new Error(JSON.stringify(json.error));
  return [...new Set(json.reasons.map(({ code }) => code))].sort();
}

/** Every byte of the project, its git folder included. */
export function bytesOf({ root }) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), 'base64')]);
}
