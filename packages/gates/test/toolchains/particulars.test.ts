import { createProject, testWith } from '@pan/fixtures';
import { describe, expect } from 'vitest';
import { cart, feature, judged, moduleOf, named, pinned, planned, shop } from './shop.ts';
import { go } from './spellings/go.ts';
import { maven } from './spellings/java.ts';
import { pytest } from './spellings/python.ts';
import { rustInline as rust } from './spellings/rust.ts';
import { append } from './spellings/text.ts';

const lost = async (project) => named((await judged(project)).report.reasons, 'behaviour_changed');

describe('Python', () => {
  const test = testWith('pytest');

  test('a new test file that patches the source as it is imported hides nothing', async () => {
    const project = shop(pytest).write({
      ...moduleOf(pytest, 'tax', [pinned(pytest, 'tax', 3, 'n')]),
      'tests/test_first.py': 'import shop.tax\nshop.tax.tax = lambda n: n * 3\n',
    });
    expect(await lost(project)).toEqual(['tax']);
  });

  test('a test that needs an earlier one is not excused by failing alone at the base', async () => {
    const project = shop(pytest);
    project.commit('Depend on the order', {
      'tests/test_first.py': 'import os\ndef test_open():\n    os.environ["SHOP"] = "open"\n',
      'tests/test_tax.py':
        'import os\nfrom shop.tax import tax\ndef test_tax():\n    assert os.environ["SHOP"]\n    assert tax(3) == 9\n',
    });
    project.replace('shop/tax.py', 'n * 3', 'n * 4');
    expect(named((await judged(project)).report.reasons, 'tests_failed')).toEqual(['tax']);
    expect(await lost(project.replace('tests/test_tax.py', '9', '12'))).toEqual(['tax']);
  });
});

testWith('go')('RED copes with an old body that calls what another file no longer offers', async () => {
  const project = shop(go, feature('ship', 'weigh(n)'));
  project.commit('Weigh', { 'weigh.go': 'package shop\nfunc weigh(n int) int { return n }\n' });
  project.write({
    ...cart(go, feature('ship', 'weigh(n, 1)'), pinned(go, 'fresh', 7)),
    'weigh.go': 'package shop\nfunc weigh(n, unit int) int { return n * unit }\n',
  });
  expect((await judged(project)).report).toMatchObject({ ok: true, facts: { red: { status: 'passed' } } });
});

testWith('go')('a plan that declares a subtest need not declare the test around it', async () => {
  const version = (factor) =>
    cart(
      go,
      feature('ship', `n * ${factor}`, [
        go.test('ship', [`t.Run("one", func(t *testing.T) { ${go.equal('ship(1)', factor)} })`]),
      ]),
    );
  const intent = planned({ changesBehaviour: ['cart_test.go::TestShip/one'] });
  const project = createProject('go', version(5)).write(version(6));
  expect((await judged(project, { intent, only: ['replay'] })).report.facts.replay).toEqual({
    status: 'passed',
    evidence: '1 test of the base passed on the new source. 1 changed as declared or accepted.',
  });
});

describe('Rust', () => {
  const test = testWith('cargo');

  test('a doctest that is edited to match a regression is replayed', async () => {
    const lib = (result, example) => ({
      'src/lib.rs': `/// \`\`\`\n/// ${example}\n/// \`\`\`\npub fn ship(n: i32) -> i32 { ${result} }\n`,
    });
    const project = createProject('cargo', lib('n * 5', 'assert_eq!(shop::ship(1), 5);'));
    expect((await judged(project.write(lib('5 * n', 'assert_eq!(shop::ship(2), 10);')))).reasons).toEqual([]);
    const { report } = await judged(project.write(lib('n * 6', 'assert_eq!(shop::ship(1), 6);')));
    expect(report.reasons).toMatchObject([{ code: 'behaviour_changed', test: 'src/lib.rs::ship > doctest 1' }]);
  });

  test('a file of tests that its crate no longer declares hides nothing', async () => {
    const lib = (factor, modules) => ({
      'src/lib.rs': `pub fn ship(n: i32) -> i32 { n * ${factor} }\n${modules}`,
    });
    const project = createProject('cargo', {
      ...lib(5, '#[cfg(test)]\nmod checks;\n'),
      'tests/other.rs': '#[test]\nfn test_other() { assert_eq!(shop::ship(0), 0); }\n',
      'src/checks.rs': '#[test]\nfn test_ship() { assert_eq!(super::ship(1), 5); }\n',
    });
    expect(await lost(project.write(lib(6, '')))).toEqual(['ship']);
  });

  test('a crate that denies warnings can be blanked and replayed', async () => {
    const project = shop(rust, pinned(rust, 'ship', 5));
    const lib = { 'src/lib.rs': `#![deny(warnings)]\n${project.read('src/lib.rs')}mod weigh;\n` };
    project.commit('Deny warnings', { ...lib, 'src/weigh.rs': '' });
    project
      .write({
        ...cart(rust, pinned(rust, 'ship', 5), pinned(rust, 'fresh', 7, 'n * crate::weigh::UNIT')),
        ...lib,
        'src/weigh.rs': 'pub const UNIT: i32 = 7;\n',
      })
      .replace('src/cart.rs', 'pub fn ship', '#[deprecated]\npub fn ship')
      .replace('src/cart.rs', 'mod tests', '#[allow(deprecated)]\nmod tests');
    expect((await judged(project)).report).toMatchObject({ reasons: [], facts: { red: { status: 'passed' } } });
  });

  test('a crate inside the project that has no tests need not build', async () => {
    const project = shop(rust);
    project.commit('Add a tool', {
      'tool/Cargo.toml': '[package]\nname = "tool"\n[dependencies]\nabsent = { path = "absent" }\n',
      'tool/src/main.rs': 'fn main() {}\n',
    });
    expect((await judged(append('src/cart.rs', 'pub const UNIT: i32 = 1;\n')(project))).reasons).toEqual([]);
  });
});

testWith('maven')('a class that Maven never ran is not missed when the settings change', async () => {
  const project = maven.narrow(shop(maven));
  project.commit('Leave the fees out');
  project.replace('pom.xml', '<excludes>', '<trimStackTrace>false</trimStackTrace><excludes>');
  expect((await judged(project)).reasons).toEqual([]);
});
