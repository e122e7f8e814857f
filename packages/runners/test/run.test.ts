import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { failureOf, manifest, run, withScratch } from './project.ts';

const tests = (body) => `const test = require('node:test'), assert = require('node:assert');\n${body}\n`;
const project = (scripts, files = {}) =>
  createRepo({
    'package.json': manifest(scripts, { name: 'shop' }),
    'test/a.js': tests("test('a', () => {});"),
    ...files,
  });

test('runs every runner of a script although earlier steps fail, and skips checks when narrow', async () => {
  const scripts = { test: 'npm run lint && node --test test/b.js || true && node --test test/a.js', lint: 'ls absent' };
  await withScratch(project(scripts, { 'test/b.js': tests("test('b', () => assert.fail());") }), async (runTree) => {
    const full = await runTree();
    expect(full.statuses).toEqual({ 'test/a.js > a': 'passed', 'test/b.js > b': 'failed' });
    expect(full).toMatchObject({ outcome: 'finished', failedSteps: [{ kind: 'check' }, { kind: 'test' }] });
    expect(full.output).toMatch(/^ls: .*absent/);
    expect(await runTree({ only: [{ file: 'test/a.js' }] })).toMatchObject({ exitCode: 0, tests: [{ titles: ['a'] }] });
    expect(await runTree({ only: [{ file: 'tests/test_a.py' }] })).toMatchObject({
      outcome: 'finished',
      durationMs: 0,
    });
  });
});

test('gives a nested script the variables that npm would', async () => {
  const scripts = {
    test: 'export A=1 && cross-env B="$A 2" npm run unit',
    unit: "cd test; env 'NODE_OPTIONS=--no-warnings' node a.js",
  };
  const check = `const { A, B, npm_package_name, NODE_OPTIONS, VITEST } = process.env;
    assert.deepEqual([A, B, npm_package_name, NODE_OPTIONS, VITEST], ['1', '1 2', 'shop', '--no-warnings', undefined]);`;
  const { statuses } = await run(project(scripts, { 'test/a.js': tests(`test('a', () => { ${check} });`) }));
  expect(statuses).toEqual({ 'test/a.js > a': 'passed' });
});

test.each([
  ['a spawned runner', "require('child_process').spawnSync(process.execPath, ['--test'], { stdio: 'inherit' });"],
  ['the run() function', "require('node:test').run({ files: ['test/a.js'] }).resume();"],
])('hears %s inside an unknown script', async (_, script) => {
  const result = await run(project({ test: 'node go.js' }, { 'go.js': script }));
  expect(result).toMatchObject({ outcome: 'finished', tests: [{ file: 'test/a.js', titles: ['a'], line: 2 }] });
});

test('does not hear a runner that a test starts', async () => {
  const spawns = `test('outer', () => { delete process.env.NODE_TEST_CONTEXT; require('child_process').execSync('node --test inner.js'); });`;
  const files = { 'test/a.js': tests(spawns), 'inner.js': tests("test('inner', () => {});") };
  expect((await run(project({ test: 'node --test' }, files))).statuses).toEqual({ 'test/a.js > outer': 'passed' });
});

test('reports subtests, to-dos, plain scripts and stray errors of node:test', async () => {
  const { statuses } = await run(
    project(
      { test: 'node --test' },
      {
        'test/a.js': tests("test('a', (t) => t.test('b', () => {})); test.todo('c', () => assert.fail());"),
        'test/after.js': tests("test.after(() => assert.fail()); test('d', () => {});"),
        'test/late.js': tests("test('e', () => { setTimeout(() => assert.fail(), 20); });"),
        'test/plain.js': "require('node:assert').ok(1);",
        'test/helper.js': 'exports.help = 1;',
      },
    ),
  );
  expect(statuses).toEqual({
    'test/a.js > a': 'passed',
    'test/a.js > a > b': 'passed',
    'test/a.js > c': 'todo',
    'test/after.js > d': 'failed',
    'test/late.js > e': 'passed',
    'test/late.js > (outside any test)': 'failed',
    'test/plain.js > (whole file)': 'passed',
  });
});

test('builds first, and names a compiled test by its source', async () => {
  const repo = createRepo({
    'package.json': manifest({
      test: 'npm run build && node --test dist/*.js',
      build: 'mkdir dist; for f in a b; do cp src/$f.test.ts dist/$f.test.js; done',
    }),
    'src/a.test.ts': tests("test('a', () => {});"),
    'src/b.test.ts': tests("test('b', () => {});"),
  });
  expect((await run(repo, { only: [{ file: 'src/a.test.ts' }] })).statuses).toEqual({ 'src/a.test.ts > a': 'passed' });
});

test('tells a hang, a missing runner and a silent command apart', async () => {
  const hangs = { 'test/a.js': tests("test('a', () => new Promise(() => setInterval(() => {}, 99)));") };
  await withScratch(project({ test: 'node --test' }, hangs), async (runTree) => {
    expect(await runTree({ timeoutMs: 500 })).toMatchObject({ outcome: 'timed_out', exitCode: null });
    expect(await runTree({ command: './jest' })).toMatchObject({
      outcome: 'crashed',
      problem: { message: expect.stringContaining('not found') },
    });
    expect(await runTree({ command: 'ls' })).toMatchObject({
      outcome: 'no_results',
      exitCode: 0,
      output: 'package.json\ntest\n',
    });
    await expect(runTree({ signal: AbortSignal.timeout(500) })).rejects.toMatchObject({ name: 'TimeoutError' });
  });
});

// Node writes both formats. With the hooks shut out, it stands for any runner that is not known.
const unknownRunner = (flags) => ({
  Makefile: `.PHONY: test\ntest:\n\t@sh run.sh\n`,
  'run.sh': `env -u PAN_RUN node --test ${flags} test/a.js`,
  'old.xml': '<testsuite><testcase name="stale"/></testsuite>',
  'test/a.js': tests(
    "test.describe('cart', () => { test('adds', () => {}); test('a < b', () => assert.fail('no')); test.skip('waits'); });",
  ),
});

test.each([
  ['JUnit XML', '--test-reporter=junit --test-reporter-destination=report.xml'],
  ['TAP', '--test-reporter=tap'],
])('reads %s from make', async (_, flags) => {
  const result = await run(createRepo(unknownRunner(flags)), { command: 'make test' });
  const seen = Object.fromEntries(
    result.tests
      .filter(({ titles }) => titles.length > 1)
      .map(({ titles, status }) => [`${titles[0]} ${titles.at(-1)}`, status]),
  );
  expect(result).toMatchObject({ outcome: 'finished', exitCode: 2 });
  expect(seen).toEqual({ 'cart adds': 'passed', 'cart a < b': 'failed', 'cart waits': 'skipped' });
  expect(failureOf(result, 'a < b')?.message).toContain('no');
});

test('calls TAP that falls short of its plan an early end', async () => {
  const files = unknownRunner('--test-reporter=tap');
  const command = "make test | grep -v '^1[.][.]'";
  expect(await run(createRepo(files), { command })).toMatchObject({
    outcome: 'ended_early',
  });
});

test('hears a file at the top that is named like an option, where Node can run it', async () => {
  const repo = project({ test: 'node --test ./-v.test.js test/a.js' }, { '-v.test.js': tests("test('b', () => {});") });
  const { statuses, loadFailures } = await run(repo, { only: [{ file: '-v.test.js' }] });
  expect([...Object.keys(statuses), ...loadFailures.map(({ file }) => file)].join()).toMatch(/^-v\.test\.js( > b)?$/);
});
