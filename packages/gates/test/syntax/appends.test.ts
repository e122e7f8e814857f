import { describe, expect, test } from 'vitest';
import { onlyAppendsTests } from '../../src/syntax/index.ts';

describe('JavaScript', () => {
  const file = ({ names = 'add', top = '', first = '', inner = '', end = '', sum = 3 } = {}) =>
    `import { ${names} } from './a.js';\n${top}\ndescribe('a', () => {\n${first}\n  it('adds', () => { expect(add(1, limit)).toBe(${sum}); });\n${inner}\n});\n${end}`;
  const fresh = `it('new', () => { const cart = {}; cart.n = 1; expect(sub(2, 1)).toBe(1); });`;

  test.each([
    ['a test at the end of a group', { inner: fresh }],
    ['a new imported name', { names: 'add, sub', end: fresh }],
    ['a new group with its own set-up', { end: `describe('b', () => { beforeEach(() => reset()); ${fresh} });` }],
    ['a helper and a constant', { top: 'const two = 2;\nfunction make() { return sub(); }', end: fresh }],
  ])('allows %s', async (_, edit) => {
    expect(await onlyAppendsTests('a.test.js', file(), file(edit))).toBe(true);
  });

  test.each([
    ['an edited test', { sum: 4 }],
    ['a test before the old ones', { first: fresh }],
    ['a new hook', { inner: 'beforeEach(() => {});' }],
    ['a redirected import', { names: 'sub as add' }],
    ['an import for its effects', { top: `import './patch.js';` }],
    ['a name that shadows', { inner: 'const limit = 2;' }],
    ['a function that shadows', { inner: 'function add() { return 3; }' }],
    ['a declaration that runs', { end: 'const patched = patch();' }],
    ['a focus mark', { end: `it.only('new', () => {});` }],
    ['a hoisted mock', { end: `it('new', () => { vi.mock('./a.js'); });` }],
    ['a table that runs code', { end: `it.each(patch())('new', () => {});` }],
    ['a group that runs code', { end: `describe('b', () => { patch(); ${fresh} });` }],
    ['a write to shared state', { end: `it('new', () => { globalThis.limit = 2; });` }],
    ['a comment that tools obey', { top: '// @jsx h' }],
    ['a syntax error', { end: 'it(' }],
  ])('refuses %s', async (_, edit) => {
    expect(await onlyAppendsTests('a.test.js', file(), file(edit))).toBe(false);
  });
});

test.each([
  [
    'test_a.py',
    'from a import add\nclass TestA:\n    def test_a(self):\n        assert add() == 1\n@',
    '    def test_b(self):\n        n = 1\n        assert add() == n\n',
    [
      '    def test_a(self): pass\n',
      '    def setup_method(self): pass\n',
      '@pytest.fixture(autouse=True)\ndef patch(): pass\n',
    ],
  ],
  [
    'a_test.go',
    'package a\nimport "testing"\nfunc TestA(t *testing.T) { add() }\n@',
    'func TestB(t *testing.T) { n := 1; n = 2; sub(n) }\n',
    ['func init() { patch() }\n', 'func TestMain(m *testing.M) {}\n', 'var _ = patch()\n'],
  ],
  [
    'src/lib.rs',
    'fn add() {}\n#[cfg(test)]\nmod tests {\nuse super::*;\n#[test]\nfn a() { add() }\n@}',
    '#[test]\nfn b() { assert_eq!(add(), ()); }\n',
    ['fn add() {}\n', 'use other::*;\n'],
  ],
  [
    'ATest.java',
    'class ATest {\n@Test void a() { add(); }\n@}',
    '@Test void b() { int n = 1; sub(n); }\n',
    ['@BeforeEach void patch() {}\n', 'static { patch(); }\n', 'int add() { return 1; }\n'],
  ],
])('%s', async (path, template, fresh, unsafe) => {
  const file = (addition) => template.replace(/@(}?)$/, (_, end) => addition + end);
  const verdicts = await Promise.all(
    [fresh, ...unsafe].map((addition) => onlyAppendsTests(path, file(''), file(addition))),
  );
  expect(verdicts).toEqual([true, ...unsafe.map(() => false)]);
});
