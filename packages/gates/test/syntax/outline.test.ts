import { describe, expect, test } from 'vitest';
import { outline } from '../../src/syntax/index.ts';

const titles = async (path, text) =>
  (await outline(path, text)).tests.map(
    ({ titles, skipped, dynamicName }) =>
      `${titles.join(' > ')}${skipped ? ' (skipped)' : ''}${dynamicName ? ' (dynamic)' : ''}`,
  );

describe('titles match the ids that runners report', () => {
  test('JavaScript', async () => {
    const text = `import check, { describe as group } from 'node:test';
      group('cart', () => {
        check('adds', async (t) => { await t.test('twice', () => {}); });
        it.skip('skips', () => {});
        it.todo('later');
        it.skipIf(process.platform === 'win32')('links', () => {});
        test.each([1, 2])('doubles %i', (n) => {});
        for (const n of [1]) test(\`case \${n}\`, () => {});
        test.beforeEach(() => {});
      });
      /a/.test('a');`;
    expect(await titles('a.test.js', text)).toEqual([
      'cart > adds',
      'cart > adds > twice',
      'cart > skips (skipped)',
      'cart > later (skipped)',
      'cart > links',
      'cart > doubles %i (dynamic)',
      'cart > case ${n} (dynamic)',
    ]);
  });

  test('Python', async () => {
    const text = `class TestCart:\n    def test_add(self): pass\n    def helper(self): pass\n@pytest.mark.skip\ndef test_off(): pass\n@pytest.mark.parametrize('n', [1])\ndef test_n(n): pass\n`;
    expect(await titles('test_a.py', text)).toEqual(['TestCart > test_add', 'test_off (skipped)', 'test_n (dynamic)']);
  });

  test('Go', async () => {
    const text = `package a\nfunc TestMain(m *testing.M) {}\nfunc TestAdd(t *testing.T) {}\nfunc Testify() {}\nfunc TestOff(t *testing.T) { t.Skip() }\nfunc ExampleAdd() {\n// Output: 1\n}\nfunc ExampleQuiet() {}`;
    expect(await titles('a_test.go', text)).toEqual(['TestAdd', 'TestOff (skipped)', 'ExampleAdd']);
  });

  test('Rust', async () => {
    const text = `fn add() {}\n#[cfg(test)]\nmod tests { #[test] fn adds() {} mod deep { #[tokio::test] #[ignore] async fn slow() {} } }`;
    expect(await titles('src/lib.rs', text)).toEqual(['tests > adds', 'tests > deep > slow (skipped)']);
  });

  test('Java', async () => {
    const text = `class CartTest { @Test void adds() {} void helper() {} @Nested class Empty { @Disabled @Test void off() {} @ParameterizedTest void each(int n) {} } }`;
    expect(await titles('CartTest.java', text)).toEqual([
      'CartTest > adds',
      'CartTest > Empty > off (skipped)',
      'CartTest > Empty > each (dynamic)',
    ]);
  });
});

test.each([
  `vi.mock('a', async (original) => ({ ...(await original<typeof import('a')>()) }));`,
  `export type * from './a';`,
  'interface Box<in out T> { value: T }',
])('reads past valid TypeScript that the grammar rejects: %s', async (gap) => {
  expect(
    await titles(
      'a.test.ts',
      `${gap}\ntest.skip('a', () => { ${gap.startsWith('vi') ? gap : ''} });\ntest('b', () => {});`,
    ),
  ).toEqual(['a (skipped)', 'b']);
});

test('a fingerprint survives reformatting, and not a change', async () => {
  const fingerprint = async (text) => (await outline('a.test.js', text)).tests[0].fingerprint;
  const original = await fingerprint(`test('a', () => { expect(f((1 + 2) * 3, x => ({ 'a': 1.0 }))).toBe('x') })`);
  expect(
    await fingerprint(
      `test("a", () => {\r\n  // why\r\n  expect(\r\n f((1 + 2) * 3, (x) => ({ a: 1, }),),\r\n).toBe("x");\r\n});`,
    ),
  ).toBe(original);
  expect(await fingerprint(`test('a', () => { expect(f(1 + 2 * 3, x => ({ 'a': 1.0 }))).toBe('x') })`)).not.toBe(
    original,
  );
});

test('gives lines, identifiers and symbols', async () => {
  const text = `export function add() {}\nconst rate = 1, hidden = 2;\nexport { rate };\nexport interface Cart {}\ntest('é😀', () => {\n  add(rate, 'word');\n});`;
  const { tests, symbols } = await outline('a.ts', text);
  expect(tests).toMatchObject([{ line: 5, endLine: 7, identifiers: new Set(['test', 'add', 'rate']) }]);
  expect(symbols).toEqual([
    { name: 'add', kind: 'function', exported: true, line: 1 },
    { name: 'rate', kind: 'value', exported: true, line: 2 },
    { name: 'hidden', kind: 'value', exported: false, line: 2 },
    { name: 'Cart', kind: 'type', exported: true, line: 4 },
  ]);
});

test('has no outline of an unknown language', async () => {
  expect(await outline('a.rb', 'puts 1')).toBeUndefined();
});

test('survives any depth of nesting', async () => {
  expect(await titles('a.test.js', `test('deep', () => { f(${'['.repeat(20000)}${']'.repeat(20000)}) })`)).toEqual([
    'deep',
  ]);
});
