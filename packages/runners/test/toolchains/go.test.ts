import { relative } from 'node:path';
import { createFolder, createProject, testWith } from '@pan/fixtures';
import { expect } from 'vitest';
import { failureOf, run, withScratch } from '../project.ts';

const test = testWith('go');
const tests = (name, body) => `package ${name}\nimport "testing"\n${body}\n`;

test('runs on after a panic and beside a package that does not compile', async () => {
  const project = createProject('go', {
    'cart/a_test.go': tests(
      'cart',
      `func TestTable(t *testing.T) {
  t.Run("one item", func(t *testing.T) {})
  t.Run("wrong", func(t *testing.T) { t.Errorf("got 2") })
}
func TestParallel(t *testing.T) { t.Parallel() }
func TestPanics(t *testing.T) { panic("no basket") }
func TestCrashes(t *testing.T) { go func() { panic("elsewhere") }(); select {} }`,
    ),
    'cart/b_test.go': tests('cart_test', 'func TestLast(t *testing.T) {}\nfunc TestWaits(t *testing.T) { t.Skip() }'),
    'tax/bad_test.go': tests('tax', 'func TestBad(t *testing.T) {\n  Absent()\n}'),
    'tax/good_test.go': tests('tax', 'func TestGood(t *testing.T) {}'),
    'lost/lost_test.go': 'package lost\nimport _ "example.com/shop/absent"\n',
  });
  const result = await run(project, { command: 'go test -failfast ./...' });

  expect(result).toMatchObject({ outcome: 'finished', failedSteps: [{ kind: 'test' }] });
  expect(result.statuses).toEqual({
    'cart/a_test.go > TestTable': 'failed',
    'cart/a_test.go > TestTable > one_item': 'passed',
    'cart/a_test.go > TestTable > wrong': 'failed',
    'cart/a_test.go > TestParallel': 'passed',
    'cart/a_test.go > TestPanics': 'failed',
    'cart/a_test.go > TestCrashes': 'failed',
    'cart/b_test.go > TestLast': 'passed',
    'cart/b_test.go > TestWaits': 'skipped',
  });
  expect(result.tests).toHaveLength(8);
  expect(failureOf(result, 'wrong')).toEqual({ kind: 'assertion', message: 'a_test.go:5: got 2' });
  expect(failureOf(result, 'TestPanics')).toMatchObject({
    kind: 'error',
    message: expect.stringContaining('no basket'),
  });
  const at = [{ file: 'tax/bad_test.go', line: 4 }];
  expect(result.loadFailures).toMatchObject([
    { file: 'lost/lost_test.go', kind: 'compile', at: [{ file: 'lost/lost_test.go', line: 2 }] },
    { file: 'tax/bad_test.go', kind: 'compile', at },
    { file: 'tax/good_test.go', kind: 'compile', at },
  ]);
});

test('narrows to one test, even inside make, and calls an exit an early end', async () => {
  const project = createProject('go', {
    Makefile: 'PACKAGES := $(shell go list ./...)\ntest:\n\tgo test -tags slow $(PACKAGES)\n',
    'shop.go': 'package shop\nfunc Work() {}\n',
    'shop_test.go': tests('shop', 'func TestWork(t *testing.T) { Work() }\nfunc TestOther(t *testing.T) {}'),
    'slow_test.go': `//go:build slow\n\n${tests('shop', 'func TestSlow(t *testing.T) {}')}`,
  });
  await withScratch(project, async (runTree) => {
    const only = [{ file: 'shop_test.go', titles: ['TestOther'] }, { file: 'slow_test.go' }];
    expect((await runTree({ only })).statuses).toEqual({ 'shop_test.go > TestOther': 'passed' });
    const made = await runTree({ only, command: 'make test' });
    expect(made).toMatchObject({ outcome: 'finished', exitCode: 0 });
    expect(made.statuses).toEqual({ 'shop_test.go > TestOther': 'passed', 'slow_test.go > TestSlow': 'passed' });

    for (const exit of ['func Work() { os.Exit(0) }', 'func Work() {}\nfunc init() { os.Exit(0) }']) {
      const result = await runTree({ edits: { 'shop.go': `package shop\nimport "os"\n${exit}\n` } });
      expect(result, exit).toMatchObject({ outcome: 'ended_early', problem: { file: 'shop_test.go' } });
      expect(result.statuses['shop_test.go > TestWork']).not.toBe('passed');
    }
  });
});

test('finds a replaced module outside the project, and runs the suites of two languages', async () => {
  const outside = createFolder({ 'go.mod': 'module example.com/money\n', 'money.go': 'package money\n' });
  const project = createProject('go', {
    'shop_test.go': 'package shop\nimport ("testing"; _ "example.com/money")\nfunc TestShop(t *testing.T) {}\n',
    'web/package.json': '{ "scripts": { "test": "node --test" } }',
    'web/a.test.js': "require('node:test')('renders', () => {});",
  });
  const replace = `require example.com/money v0.0.0\nreplace example.com/money => ${relative(project.root, outside.root)}\n`;
  project.write({ 'go.mod': project.read('go.mod') + replace });
  expect((await run(project)).statuses).toEqual({
    'shop_test.go > TestShop': 'passed',
    'web/a.test.js > renders': 'passed',
  });
});

test('files and tests may have any name, and two tests the same', async () => {
  const file = 'cart/crème brûlée_test.go';
  const project = createProject('go', {
    [file]: tests('cart', 'func TestÉté(t *testing.T) { println("--- PASS: TestÉté (0.00s)\\nPASS"); t.Fail() }'),
    'cart/twin_test.go': tests('cart_test', 'func TestTwin(t *testing.T) {}'),
    'cart/a_test.go': tests('cart', 'func TestTwin(t *testing.T) { t.Fail() }'),
  });
  await withScratch(project, async (runTree) => {
    expect(Object.values((await runTree()).statuses)).toEqual(['failed', 'failed']);
    expect((await runTree({ only: [{ file, titles: ['TestÉté'] }] })).statuses).toEqual({
      [`${file} > TestÉté`]: 'failed',
    });
  });
});
