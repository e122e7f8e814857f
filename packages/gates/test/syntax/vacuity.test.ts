import { expect, test } from 'vitest';
import { vacuityOf } from '../../src/syntax/index.ts';

const FRAMES = {
  'a.test.js': (body) => `import assert from 'node:assert';\ntest('a', async () => { ${body} });`,
  'test_a.py': (body) => `def test_a():\n    ${body.replaceAll('\n', '\n    ')}`,
  'a_test.go': (body) =>
    `package a; import "github.com/stretchr/testify/require"\nfunc TestA(t *testing.T) { ${body} }`,
  'ATest.java': (body) => `class ATest {\n@Test void a() { ${body} } }`,
};

test.each([
  ['a.test.js', 'expect(await items()).toBeDefined();', 'exists'],
  ['a.test.js', "const all = items(); assert.ok(all); assert.equal(typeof all, 'object');", 'exists'],
  ['test_a.py', 'all = items()\nassert isinstance(all, list)', 'exists'],
  ['ATest.java', 'assertNotNull(cart.items());', 'exists'],
  ['a.test.js', 'items().forEach((item) => expect(item.price).toBe(1));', 'each'],
  ['a_test.go', 'for _, item := range items() { if item != 1 { t.Error(item) } }', 'each'],
  ['a_test.go', 'if _, err := items(); err != nil { t.Fatal(err) }', 'succeeds'],
  ['a_test.go', 'require.NoError(t, items())', 'succeeds'],
  ['test_a.py', 'def taxed(n):\n    return round(n * RATE)\nassert taxed(10) == 12', 'own'],

  ['a.test.js', 'expect(items()).toBeDefined(); expect(items(0)).toBeUndefined();', undefined],
  ['a.test.js', 'assert.ok(items());', undefined],
  ['a.test.js', 'expect(items()).toBeInstanceOf(Basket);', undefined],
  ['a.test.js', 'expect(items().shoes).toBeDefined();', undefined],
  ['a.test.js', "items(); expect(screen.getByText('Shoes')).toBeDefined();", undefined],
  ['a_test.go', 'if items() == nil { t.Error("want an error") }', undefined],
  ['a_test.go', 'require.NoError(t, items(1)) }\nfunc TestB(t *testing.T) { require.Error(t, items(0))', undefined],
  ['a.test.js', 'for (const n of [1, 2]) assert.equal(items(n).length, n);', undefined],
  ['test_a.py', 'assert items()\nfor item in items():\n    assert item > 0', undefined],
  ['a.test.js', 'const count = (n) => items(n).length; assert.equal(count(2), 2);', undefined],
  ['a.test.js', 'const twice = (n) => n * 2; assert.equal(twice(items()), 2);', undefined],
  ['a.test.js', 'assert.equal(LIMITS.items, 2);', undefined],
])('in %s, %j is %s', async (path, body, vacuity) => {
  expect(await vacuityOf(path, FRAMES[path](body), 2, new Set(['items']))).toBe(vacuity);
});
