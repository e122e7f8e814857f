import { writing } from '../product.mjs';
import { agent, form } from './tour.mjs';

// The project that the tours work on, and the moves that several of them make.

export const PHASE = '.planning/phases/01-clear';

export const testOf = (name, call, result) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${call.split('(')[0]} } from './${call.split('(')[0]}.js';

test('${name}', () => assert.deepEqual(${call}, ${result}));
`;

export const CODE = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  'README.md': 'The sum is in [total.js](total.js).\n',
  'total.js': 'export const total = (cart) => cart.reduce((sum, price) => sum + price, 0);\n',
  'total.test.js': testOf('sums prices', 'total([2, 3])', '5'),
  '.planning/config.json': '{ "workflow": { "mutation_gate": "off" } }\n',
};

export const PLANNING = {
  '.planning/roadmap.md': `# Roadmap

- [ ] **Phase 1: Clear** - Empty the cart

### Phase 1: Clear
**Goal:** A cart can be emptied
**Requirements:** CART-01
`,
  '.planning/requirements.md': '- [ ] **CART-01**: A cart can be emptied\n',
};

export const WORK = {
  'clear.js': 'export const clear = (cart) => cart.slice(0, 0);\n',
  'clear.test.js': testOf('empties the cart', 'clear([2])', '[]'),
};

export const PLAN_BLANKS = {
  'source file': 'clear.js',
  'calling file': 'clear.test.js',
  'test file': 'clear.test.js',
  'test name': 'empties the cart',
  'name of the test that catches it': 'empties the cart',
  'test command': 'node --test',
  'What a user can observe': 'A cart can be emptied',
  'What wrong work makes it fail': 'The cart keeps a line',
  symbol: 'clear',
};

/** `which` is `--phase 1 --plan 01` or `--quick 1`. */
export const building = (task, which) =>
  agent(
    'pan-executor',
    task,
    `pan brief pan-executor ${which}`,
    writing(WORK),
    `pan commit 'feat: empty a cart' --files ${Object.keys(WORK).join(' ')}`,
    form(`summary ${which}`, { 'new file': 'clear.test.js', 'changed file': 'clear.js', 'low, medium or high': 'low' }),
    `pan verify document summary ${which}`,
  );

export const verdict = (judge, findings = []) => {
  const block = { agent: judge, verdict: findings.length > 0 ? 'needs_fixes' : 'pass', findings };
  return `# Report\n\n\`\`\`pan-verdict\n${JSON.stringify(block)}\n\`\`\`\n`;
};

/** Fills in fields of the one open debug session. */
export const noting = (fields) =>
  `sed -i ${Object.entries(fields)
    .map(([field, text]) => `-e 's|^${field}:.*|${field}: ${text}|'`)
    .join(' ')} .planning/debug/*.md`;

export const SESSION = '"$(basename .planning/debug/*.md .md)"';
