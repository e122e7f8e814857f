export const SOURCE = 'packages/cart/src/index.js';
export const CASES = 'packages/cart/test/cases.json';
export const SCENARIO = 'apps/bench/scenarios/cart.scenario.mjs';
export const SETTINGS = 'apps/steward/steward.yaml';
export const CANARY = { file: SOURCE, from: 'age >= 18', to: 'age > 18', test: 'packages/cart/test/cart.test.js' };

export const testOf = (body, imports = '') => `import assert from 'node:assert';
import test from 'node:test';
import * as cart from '../src/index.js';
${imports}
test('holds', () => {
  ${body}
});
`;

export const settingsWith = (changes = {}) =>
  JSON.stringify({
    monthly_usd: 10,
    unlock_after: 2,
    test: 'node --test packages/cart/test/*.test.js',
    product: ['apps/installer'],
    scenarios: ['apps/bench/scenarios'],
    canaries: [CANARY],
    ...changes,
  });

/** A repository of PAN's shape. One mutant survives its tests: `total > 50`. */
export const SMALL_PAN = {
  'package.json':
    '{ "type": "module", "workspaces": ["packages/*"], "scripts": { "test": "node --test packages/cart/test/*.test.js" } }\n',
  [SOURCE]: 'export const shipsFree = (total) => total >= 50;\nexport const mayBuy = (age) => age >= 18;\n',
  [CASES]: '[[17, false], [18, true], [40, true]]\n',
  'packages/cart/test/cart.test.js': testOf(
    `assert.deepEqual([cart.shipsFree(10), cart.shipsFree(49), cart.shipsFree(51)], [false, false, true]);
  for (const [age, may] of JSON.parse(readFileSync('${CASES}', 'utf8'))) assert.strictEqual(cart.mayBuy(age), may);`,
    "import { readFileSync } from 'node:fs';",
  ),
  [SCENARIO]: 'export const limit = 50;\n',
  [SETTINGS]: settingsWith(),
};

export const KILLING = { 'packages/cart/test/limit.test.js': testOf('assert.strictEqual(cart.shipsFree(50), true);') };
/** No test changes, and none fails, yet the canary now lives. */
export const BLUNTED = { [CASES]: '[[17, false], [40, true]]\n' };
