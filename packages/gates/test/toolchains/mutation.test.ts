import { createProject, FORKING_MAVEN, testWith } from '@pan/fixtures';
import { describe, expect } from 'vitest';
import { mutated } from '../mutation/running.ts';
import { SEEDS, tellsWeakFromStrong } from '../mutation/seeds.ts';

describe('weak tests show survivors, and strong ones none', () => {
  // A constant in Go or Rust has no switch: it takes a run without the mutant, and two with it.
  for (const [name, toolchain, seed, rewrites] of [
    ['vitest 3', 'vitest@3', SEEDS.vitest],
    ['jest', 'jest', SEEDS.jest],
    ['mocha', 'mocha', SEEDS.mocha],
    ['mocha with modules', 'mocha', SEEDS['mocha with modules']],
    ['pytest', 'pytest', SEEDS.pytest],
    ['go', 'go', SEEDS.go, 3],
    ['cargo', 'cargo', SEEDS.cargo, 3],
    ['maven', 'maven', SEEDS.maven],
    ['gradle', 'gradle', SEEDS.maven],
  ])
    testWith(toolchain)(name, () => tellsWeakFromStrong(toolchain, seed, rewrites));
});

describe('a mutant that does not compile sinks no other', () => {
  for (const [toolchain, files] of Object.entries({
    go: {
      'join.go':
        'package shop\nfunc join(a, b string, n int) (string, int) {\n\ttext, m := a+b, n*n\n\treturn text + a, m + n\n}\n',
      'join_test.go':
        'package shop\nimport "testing"\nfunc TestJoin(t *testing.T) { if _, n := join("a", "b", 3); n != 12 { t.Fail() } }\n',
    },
    cargo: {
      'src/lib.rs':
        'pub mod inner {\n  pub fn join(a: String, b: &str, n: i32) -> (String, i32) {\n    let m = n * n;\n    (a + b, m + n)\n  }\n}\n',
      'tests/join.rs': '#[test] fn joins() { assert_eq!(shop::inner::join("a".into(), "b", 3).1, 12); }\n',
    },
    maven: {
      ...FORKING_MAVEN,
      'src/main/java/shop/Join.java':
        'package shop;\nclass Join {\n  static String text;\n  static int join(String a, String b, int n) {\n    String both = a + b;\n    return n * n + n;\n  }\n}\n',
      'src/test/java/shop/JoinTest.java':
        'package shop;\nimport org.junit.jupiter.api.*;\nclass JoinTest {\n  @Nested class Inner { @Test void joins() { Assertions.assertEquals(12, Join.join("a", "b", 3)); } }\n}\n',
    },
  }))
    testWith(toolchain)(toolchain, async () => {
      const { having, rewrites } = await mutated(createProject(toolchain).write(files));
      expect(having('no_compile').join()).toMatch(/^a ?\+ ?b → a ?- ?b(,text \+ a → text - a)?$/);
      expect(having('killed')).toHaveLength(2);
      expect(rewrites).toBe(0);
    });
});

testWith('go')('code that does not compile by itself is not taken for mutants that do not', async () => {
  const project = createProject('go', {
    'sum_test.go': 'package shop\nimport "testing"\nfunc TestSum(t *testing.T) { sum(1, 2) }\n',
  }).write({ 'sum.go': 'package shop\nfunc sum(a, b int) {\n\tunused := a + b\n\tvar text string = a\n}\n' });
  expect((await mutated(project)).statuses).toEqual({ 'a + b → a - b': 'not_checked' });
});

testWith('vitest')('a mutant that hangs outside any loop, or eats all memory, costs only its own process', async () => {
  const project = createProject('vitest', {
    'vitest.config.mjs': "export default { test: { execArgv: ['--max-old-space-size=64'] } };",
    'a.test.js':
      "import { test } from 'vitest';\nimport * as lib from './lib.js';\ntest('a', () => { lib.hang(); lib.eat(); });",
    'harm.js':
      'export const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);\nexport const grow = (all = []) => { for (;;) all.push({ all }); };',
  }).write({
    'lib.js':
      "import { block, grow } from './harm.js';\nexport function hang(no) { if (no) block(); }\nexport function eat(no) { if (no) grow(); }\n",
  });
  // Whether memory or patience runs out first depends on the machine.
  const [hang, eat] = (await mutated(project, { graceMs: 3000 })).mutants.filter(
    ({ replacement }) => replacement === 'true',
  );
  expect(hang.status).toBe('timed_out');
  expect(eat.status).toMatch(/^(crashed|timed_out)$/);
});

testWith('pytest')('pytest: constants that conftest.py loads, exits, fixtures and parameters', async () => {
  const project = createProject('pytest', {
    'tests/conftest.py': 'import pytest, cart\n@pytest.fixture(scope="session")\ndef limit():\n    return cart.LIMIT\n',
    'tests/test_cart.py':
      'import pytest, cart\n@pytest.mark.parametrize("n", [1, 2])\ndef test_limit(limit, n):\n    cart.check(None)\n    assert limit == 3\n',
  }).write({ 'cart.py': 'import sys\nLIMIT = 3\nSPARE = 8\ndef check(no):\n    if no:\n        sys.exit()\n' });
  const { statuses, rewrites } = await mutated(project);
  expect(statuses).toMatchObject({
    '3 → 4': 'killed',
    '8 → 9': 'survived',
    'no → True': 'crashed',
    'no → False': 'survived',
  });
  expect(rewrites).toBe(0);
});
