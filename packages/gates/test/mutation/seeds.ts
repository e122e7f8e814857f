import { createProject } from '@pan/fixtures';
import { expect } from 'vitest';
import { mutated } from './running.ts';

// One module in every language: a boundary, a loop that two mutants make endless, a constant, and a function with no test.
const STRONG = [
  ['ship(49)', 7],
  ['ship(50)', 0],
  ['total(3)', 6],
];
const WEAK = [
  ['ship(80)', 0],
  ['ship(10)', 7],
  ['total(3)', 6],
];
const each = (cases, write) => cases.map(([call, value], index) => write(call, value, index)).join('\n');

const JAVASCRIPT = `const FEE = 7
function ship(sum) {
  if (sum >= 50) return 0
  return FEE
}
function total(n) {
  let sum = 0
  while (n !== 0) {
    sum += n
    n--
  }
  return sum
}
function unused(n) { return n * n }
`;
const commonJs = (head) => (cases) => ({
  'cart.js': `${JAVASCRIPT}module.exports = { ship, total, unused }\n`,
  'test/cart.test.js': `${head}const assert = require('node:assert');\nconst { ship, total } = require('../cart.js');\n${each(cases, (call, value) => `it('${call}', () => assert.strictEqual(${call}, ${value}));`)}`,
});
const modules = (ending, head) => (cases) => ({
  [`cart.${ending}`]: `${JAVASCRIPT}export { ship, total, unused }\n`,
  [`test/cart.test.${ending}`]: `${head}import assert from 'node:assert';\nimport { ship, total } from '../cart.${ending}';\n${each(cases, (call, value) => `it('${call}', () => assert.strictEqual(${call}, ${value}));`)}`,
});

export const SEEDS = {
  node: commonJs("const { it } = require('node:test');\n"),
  jest: commonJs(''),
  mocha: commonJs(''),
  'mocha with modules': modules('mjs', ''),
  vitest: modules('ts', "import { it } from 'vitest';\n"),
  pytest: (cases) => ({
    'cart.py': `"""A cart."""\nfrom __future__ import annotations\nFEE = 7\ndef ship(sum):\n    if sum >= 50:\n        return 0\n    return FEE\ndef total(n):\n    sum = 0\n    while n != 0:\n        sum += n\n        n -= 1\n    return sum\ndef unused(n): return n * n\n`,
    'tests/test_cart.py': `from cart import *\n${each(cases, (call, value, index) => `def test_${index}():\n    assert ${call} == ${value}`)}\n`,
  }),
  go: (cases) => ({
    'cart.go': `package shop\nconst fee = 7\nfunc ship(sum int) int {\n\tif sum >= 50 {\n\t\treturn 0\n\t}\n\treturn fee\n}\nfunc total(n int) int {\n\tsum := 0\n\tfor n != 0 {\n\t\tsum += n\n\t\tn--\n\t}\n\treturn sum\n}\nfunc unused(n int) int { return n * n }\n`,
    'cart_test.go': `package shop\nimport "testing"\n${each(cases, (call, value, index) => `func Test${index}(t *testing.T) { if ${call} != ${value} { t.Fail() } }`)}\n`,
  }),
  cargo: (cases) => ({
    'src/lib.rs': `#![deny(warnings)]\nconst FEE: i64 = 7;\npub fn ship(sum: i64) -> i64 {\n    if sum >= 50 {\n        return 0;\n    }\n    FEE\n}\npub fn total(mut n: i64) -> i64 {\n    let mut sum = 0;\n    while n != 0 {\n        sum += n;\n        n -= 1;\n    }\n    sum\n}\npub fn unused(n: i64) -> i64 { n * n }\n#[cfg(test)]\nmod tests {\n    use super::*;\n${each(cases, (call, value, index) => `    #[test] fn case_${index}() { assert_eq!(${call}, ${value}); }`)}\n}\n`,
  }),
  maven: (cases) => ({
    'src/main/java/shop/Cart.java': `package shop;\nclass Cart {\n  static final int FEE = 7;\n  static int ship(int sum) {\n    if (sum >= 50) return 0;\n    return FEE;\n  }\n  static int total(int n) {\n    int sum = 0;\n    while (n != 0) {\n      sum += n;\n      n--;\n    }\n    return sum;\n  }\n  static int unused(int n) { return n * n; }\n}\n`,
    'src/test/java/shop/CartTest.java': `package shop;\nimport org.junit.jupiter.api.*;\nclass CartTest {\n${each(cases, (call, value, index) => `  @Test void case${index}() { Assertions.assertEquals(${value}, Cart.${call}); }`)}\n}\n`,
  }),
};

/** Weak tests leave the boundary open, and their strong twins close it. No more than `rewrites` runs take the slow way. */
export async function tellsWeakFromStrong(toolchain, seed, rewrites = 0) {
  const project = createProject(toolchain).write(seed(WEAK));
  const weak = await mutated(project);
  expect(weak.having('survived')).toEqual(['sum >= 50 → sum > 50', '50 → 51']);
  const strong = await mutated(project.write(seed(STRONG)));
  expect(strong.having('survived', 'crashed', 'no_compile', 'not_checked', 'cut')).toEqual([]);
  expect(strong.having('not_covered')).toEqual(['n * n → n / n']);
  expect(strong.having('timed_out').join()).toMatch(/n-- → n\+\+|n -= 1 → n \+= 1/);
  expect(strong.statuses['7 → 8']).toBe('killed');
  expect(strong.rewrites).toBeLessThanOrEqual(rewrites);
}
