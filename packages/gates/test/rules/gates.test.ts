import { describe, expect, test } from 'vitest';
import { defineRule, integrity, stubs, testRule } from '../../src/integrity/index.ts';
import { js, patch, rewrite } from './cases.ts';
import { judge } from './judge.ts';

const verdicts = ({ reasons, warnings, accepted }) =>
  Object.entries({ reasons, warnings, accepted }).flatMap(([verdict, found]) =>
    found.map(({ rule }) => `${verdict}: ${rule}`),
  );

describe('levels', () => {
  const skipped = patch(js, 'test(', 'test.skip(');
  const changed = patch(js, '5', '6');
  const lists = { files: ['test/'] };

  test.each([
    ['a skip, even in a listed file', skipped, { plan: lists }, 'reasons: skipped-test'],
    ['a skip that a person accepted', skipped, { accept: ['test/cart.test.ts::totals'] }, 'accepted: skipped-test'],
    ['a changed expectation with no plan', changed, {}, 'warnings: changed-expectation'],
    ['one that no plan covers', changed, { plan: {} }, 'reasons: changed-expectation'],
    ['one in a listed file', changed, { plan: lists }, 'warnings: changed-expectation'],
    [
      'one in a declared test',
      changed,
      { plan: { changesBehaviour: ['test/cart.test.ts::totals'] } },
      'warnings: changed-expectation',
    ],
    ['a matter for review', patch(js, '(2)', '(3)'), { plan: {} }, 'warnings: changed-input'],
  ])('%s', async (_, change, options, verdict) => {
    expect(verdicts(await judge(change, options))).toEqual([verdict]);
  });

  test('a reason says what, where and what next', async () => {
    expect(await judge(changed, { plan: {} })).toMatchObject({
      fact: { status: 'failed' },
      reasons: [
        {
          code: 'test_integrity',
          message: 'The test "totals" expects something other than `expect(total(2)).toBe(5)`.',
          fix: expect.stringContaining('changes_behaviour'),
          file: 'test/cart.test.ts',
          line: 4,
          test: 'test/cart.test.ts::totals',
          excerpt: [
            { change: 'removed', line: 4, text: 'expect(total(2)).toBe(5);' },
            { change: 'added', line: 4, text: 'expect(total(2)).toBe(6);' },
          ],
        },
      ],
    });
  });

  test('a stub has a gate and a code of its own', async () => {
    const { reasons } = await judge(
      { after: { 'src/a.py': 'def a():\n    raise NotImplementedError' } },
      { gate: stubs() },
    );
    expect(reasons).toMatchObject([{ code: 'stub_found', file: 'src/a.py', line: 1 }]);
  });
});

describe('what cannot be read', () => {
  test.each([
    ['a test that does not parse', rewrite(js, 'expect(total(2).toBe(5);')],
    ['a test file past the size limit', { after: js(' '.repeat(2 * 1024 * 1024)) }],
  ])('%s is not checked', async (_, change) => {
    const { fact, reasons } = await judge(change);
    expect(fact).toEqual({ status: 'not_checked', reason: expect.stringContaining('test/cart.test.ts') });
    expect(reasons).toMatchObject([{ rule: 'unreadable-test', file: 'test/cart.test.ts' }]);
  });

  test.each([
    ['a fixture that is invalid on purpose', { 'test/fixtures/bad.test.js': 'test((' }],
    ['a sample that holds no test', { 'test/bad.js': 'let let = (' }],
    ['a gap in the grammar', js(`await load<typeof import('a')>();`, `export type * from './a.ts';`)],
    ['Flow', { 'a.test.js': `test('a', () => { const n: ?number = (a(): any); });` }],
    ['a binary file', { 'test/data.bin': '\0\x01' }],
  ])('%s passes', async (_, after) => {
    expect((await judge({ after })).fact.status).toBe('passed');
  });
});

describe('tests that the change leaves as they were', () => {
  const script = `const SUM = 1;\nconst OFF = false;\nconst sum = () => SUM;\ndescribe('all', () => {\n${['a', 'b', 'c'].map((name) => `  it('${name}', (t) => {\n    if (OFF) t.skip();\n    expect(${name}()).toBe(${name === 'c' ? 'sum()' : 0});\n    expect(${name}.n).toBe(${name === 'c' ? 'SUM' : 0});\n  });\n`).join('\n')}});\n`;
  const python = `class TestAll:\n${['a', 'b', 'c'].map((name) => `    def test_${name}(self):\n        assert ${name}() == 1\n`).join('\n')}`;
  const crate = `pub fn a() {}\n\n#[cfg(test)]\nmod tests {\n${['a', 'b', 'c'].map((name) => `    #[test]\n    fn ${name}() {\n        assert!(${name}());\n    }\n`).join('\n')}}\n`;
  const group = (name) =>
    `  describe('${name}', () => {\n    const n = ${name === 'c' ? 'SUM' : 0};\n    ${name === 'c' ? 'check' : 'it'}('${name}', () => {\n      expect(${name}()).toBe(n);\n    });\n  });\n`;
  const groups = `import { it, it as check } from 'vitest';\nconst SUM = 1;\ndescribe('all', () => {\n${['a', 'b', 'c'].map(group).join('\n')}});\n`;
  const type = `class ATest {\n${['a', 'b', 'c'].map((name) => `  @Test void ${name}() { // "{\n    assertEquals(1, A.${name}());\n  }\n`).join('\n')}}\n`;
  const classes = ['a', 'b', 'c']
    .map((name) => `class Test_${name}:\n    def test_${name}(self):\n        assert ${name}() == 1\n`)
    .join('\n');
  const all = (rule) => ['a', 'b', 'c'].map((name) => `${rule} ${name}`);

  test.each([
    ['their group is skipped', 'a.test.js', script, 'describe(', 'describe.skip(', all('skipped-test')],
    ['their guard is flipped', 'a.test.js', script, 'false', 'true', all('skipped-test')],
    ['they are commented out', 'a.test.js', script, /describe.*/s, '/*\n$&*/', all('removed-test')],
    [
      'some are put in a string',
      'a.test.js',
      script,
      / {2}it\('b'.*\}\);\n(?=\})/s,
      '  `\n$&  `;\n',
      all('removed-test').slice(1),
    ],
    ['a return is put between them', 'a.test.js', script, `  it('c'`, `  return;\n$&`, ['skipped-test c']],
    [
      'the group around their groups is skipped',
      'a.test.js',
      groups,
      'describe(',
      'describe.skip(',
      all('skipped-test'),
    ],
    [
      'a return is put between their groups',
      'a.test.js',
      groups,
      `  describe('b'`,
      `  return;\n$&`,
      all('skipped-test').slice(1),
    ],
    ['a constant outside their group changes', 'a.test.js', groups, 'SUM = 1', 'SUM = 2', ['changed-expectation c']],
    ['their alias is imported anew', 'a.test.js', groups, 'it as check', 'xit as check', ['skipped-test c']],
    [
      'one gains an annotation',
      'src/test/java/ATest.java',
      type,
      '  @Test void c',
      '  @Disabled\n$&',
      ['skipped-test c'],
    ],
    [
      'one gains an annotation that is out of line',
      'src/test/java/ATest.java',
      type,
      '  @Test void c',
      '      @Disabled\n$&',
      ['skipped-test c'],
    ],
    ['their constant changes', 'a.test.js', script, 'SUM = 1', 'SUM = 2', ['changed-expectation c']],
    [
      'one is defined again',
      'test_a.py',
      python,
      /$/,
      '\n    def test_b(self):\n        pass\n',
      ['dropped-expectation b'],
    ],
    ['one gains a decorator', 'test_a.py', python, '    def test_c', '    @unittest.skip("x")\n$&', ['skipped-test c']],
    [
      'the module of their classes is skipped',
      'test_a.py',
      classes,
      /$/,
      '\npytestmark = pytest.mark.skip\n',
      all('skipped-test'),
    ],
    [
      'one of their classes is skipped',
      'test_a.py',
      classes,
      'class Test_b',
      '@unittest.skip("x")\n$&',
      ['skipped-test b'],
    ],
    ['their class is renamed', 'test_a.py', python, 'TestAll', 'All', all('removed-test')],
    ['one gains an attribute', 'src/lib.rs', crate, '    #[test]\n    fn c', '    #[ignore]\n$&', ['skipped-test c']],
    ['their module is switched off', 'src/lib.rs', crate, '#[cfg(test)]', '#[cfg(any())]\n\n$&', all('skipped-test')],
    [
      'only a neighbour is added',
      'src/lib.rs',
      crate,
      /\}\n$/,
      '    #[test]\n    fn d() {\n        assert!(d());\n    }\n}\n',
      [],
    ],
  ])('are still judged when %s', async (_, path, text, from, to, expected) => {
    const { reasons, warnings } = await judge({ before: { [path]: text }, after: { [path]: text.replace(from, to) } });
    expect([...reasons, ...warnings].map(({ rule, test }) => `${rule} ${test.at(-1)}`)).toEqual(expected);
  });
});

describe('a rule of your own', () => {
  const noDebugger = defineRule({
    id: 'no-debugger',
    summary: 'A debugger statement is left in.',
    level: 'always',
    fix: 'Take it out.',
    check: (diff) =>
      diff.introduced({
        in: (file) => file.role === 'source',
        hint: /debugger/,
        find: ({ root }) =>
          root
            .find(({ type }) => type === 'debugger_statement')
            .map((after) => ({ key: after.code, message: 'A debugger statement is left in.', after })),
      }),
  });
  const cheat = { name: 'statement', after: { 'src/a.js': 'debugger;' } };
  const twin = { name: 'comment', after: { 'src/a.js': '// debugger' } };

  test('runs in the gate', async () => {
    expect(verdicts(await judge(cheat, { gate: integrity({ rules: [noDebugger] }) }))).toEqual([
      'reasons: no-debugger',
    ]);
  });

  test.each([
    [/"comment" is a cheat.*"statement" is honest/s, { cheats: [twin], honest: [cheat] }],
    [/"again" repeats/, { cheats: [cheat, { ...cheat, name: 'again' }], honest: [twin] }],
    [/no message that matches/, { cheats: [{ ...cheat, message: /other/ }], honest: [twin] }],
    [
      /"broken": test\/a.test.js:1 .* does not parse/,
      { cheats: [cheat], honest: [{ name: 'broken', after: { 'test/a.test.js': 'test((' } }] },
    ],
    [/at least one/, { cheats: [cheat], honest: [] }],
  ])('fails its tester with %s', async (message, cases) => {
    await expect(testRule(noDebugger, cases)).rejects.toThrow(message);
  });
});
