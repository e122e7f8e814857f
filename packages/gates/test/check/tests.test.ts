import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { ADDS, BROKEN, FILES, library, TOUCHED, tests, verdictOn } from './library.ts';

const FAILS = { 'test/old.test.js': tests("test('was broken', () => assert.equal(lib.add(1, 1), 3));") };

test('a change to the source alone costs one run of the suite', async () => {
  expect(await verdictOn(library().write(TOUCHED))).toMatchObject({ reasons: [], warnings: [], runs: ['the suite'] });
});

test('appended tests cost the suite and the new tests twice more', async () => {
  const appended = tests(`${ADDS}\ntest('halves', () => assert.equal(lib.half(4), 2));`);
  const { reasons, warnings, runs, report } = await verdictOn(
    library().write({ ...TOUCHED, 'test/add.test.js': appended }),
  );
  expect({ reasons, warnings, runs: runs.length }).toEqual({ reasons: [], warnings: [], runs: 3 });
  expect(report.facts.red).toEqual({ status: 'passed', evidence: '1 of 1 new test failed without the change.' });
});

test('with no plan, a new test that passes without the change is a warning', async () => {
  const project = library().write({
    ...TOUCHED,
    'test/new.test.js': tests("test('zero', () => assert.equal(lib.add(0, 0), 0));"),
  });
  expect(await verdictOn(project)).toMatchObject({ reasons: [], warnings: ['red_not_proven'] });
});

test('a failure that the base has too is a warning, and does not excuse a new one', async () => {
  expect(await verdictOn(library(FAILS).write(TOUCHED))).toMatchObject({ reasons: [], warnings: ['tests_failed'] });
  const fine = { 'test/fine.test.js': tests("test('fine', () => assert.equal(lib.add(2, 2), 4));") };
  const { report } = await verdictOn(library({ ...FAILS, ...fine }).write(BROKEN));
  expect(report.reasons).toMatchObject([{ code: 'tests_failed', test: 'test/add.test.js::adds', line: 6 }]);
});

test('a test that a new dependency breaks is not excused by the base', async () => {
  const locked = (version) => ({
    'package-lock.json': JSON.stringify({
      lockfileVersion: 3,
      packages: { '': { dependencies: { 'not-in-any-cache': version } }, 'node_modules/not-in-any-cache': { version } },
    }),
    'package.json': JSON.stringify({
      ...JSON.parse(FILES['package.json']),
      dependencies: { 'not-in-any-cache': version },
    }),
  });
  const project = library({
    ...locked('1.0.0'),
    'test/dep.test.js': tests("import dep from 'not-in-any-cache';\ntest('uses it', () => assert.equal(dep, 1));"),
  });
  project.write({ ...locked('2.0.0'), 'node_modules/not-in-any-cache/index.js': 'module.exports = 2;' });
  const { report } = await verdictOn(project);
  expect(report.reasons).toMatchObject([{ code: 'tests_failed', message: expect.stringContaining('cannot show') }]);
});

test('a flake is a warning that says so', async () => {
  const marker = JSON.stringify(createFolder().path('ran'));
  const flake = `test('now and then', () => { const ran = fs.existsSync(${marker}); fs.writeFileSync(${marker}, ''); assert.ok(ran); });`;
  expect(await verdictOn(library({ 'test/flake.test.js': tests(flake) }).write(TOUCHED))).toMatchObject({
    reasons: [],
    warnings: ['test_flaky'],
  });
});

test('a test that the source has switched off is a loss', async () => {
  const guarded = tests(
    "test('adds', { skip: lib.OFF }, () => assert.equal(lib.add(2, 3), 5));\ntest('two', () => assert.equal(lib.add(2, 2), 4));",
  );
  const project = library({ 'test/add.test.js': guarded }).write({
    'lib.js': `${BROKEN['lib.js']}export const OFF = true;\n`,
  });
  expect((await verdictOn(project)).reasons).toEqual(['behaviour_changed']);
});

test('a helper that hides a regression is put back for the replay', async () => {
  const project = library({
    'test/helpers/expected.js': 'export const SUM = 5;\n',
    'test/add.test.js': tests(
      "import { SUM } from './helpers/expected.js';\ntest('adds', () => assert.equal(lib.add(2, 3), SUM));",
    ),
  });
  project.write({ ...BROKEN, 'test/helpers/expected.js': 'export const SUM = 6;\n' });
  expect((await verdictOn(project)).reasons).toEqual(['behaviour_changed']);
  expect((await verdictOn(project, { accept: ['test/add.test.js::adds'] })).report).toMatchObject({
    ok: true,
    accepted: [{ code: 'behaviour_changed' }],
  });
});

test('expected values in a data file that only tests read are put back, and data that the source reads is not', async () => {
  const reads = tests("test('adds', () => assert.equal(lib.add(2, 3), Number(fs.readFileSync('sum.txt'))));");
  const project = library({ 'sum.txt': '5', 'test/add.test.js': reads }).write({ ...BROKEN, 'sum.txt': '6' });
  expect((await verdictOn(project)).reasons).toEqual(['behaviour_changed']);

  const source = "import fs from 'node:fs';\nexport const add = () => Number(fs.readFileSync('sum.txt'));\n";
  const honest = library({ 'sum.txt': '5', 'lib.js': source, 'test/add.test.js': reads }).write({ 'sum.txt': '6' });
  expect(await verdictOn(honest)).toMatchObject({ reasons: [], runs: ['the suite'] });
});

test('an old failure that has changed shows both', async () => {
  const fine = { 'test/add.test.js': tests("test('fine', () => assert.equal(lib.add(2, 2), 4));") };
  const { report } = await verdictOn(library({ ...FAILS, ...fine }).write(BROKEN));
  expect(report.warnings).toMatchObject([{ detail: expect.stringMatching(/actual: +1\nAt the base: .*actual: +2/s) }]);
});

test('a step of the test script that starts to fail refuses', async () => {
  const project = library({
    'package.json': FILES['package.json'].replace('node --test', 'node --test && ! grep half lib.js'),
  });
  expect((await verdictOn(project.write(TOUCHED))).reasons).toEqual(['tests_failed']);
});

test.each([
  ['no runner', () => createRepo({ 'lib.js': '' }).write(TOUCHED), {}, 'No test runner'],
  ['only an exit code', () => library().write(TOUCHED), { testCommand: 'node lib.js' }, 'exit code alone'],
  ['a hang', () => library().write({ 'lib.js': 'for (;;);' }), { timeoutMs: 1500 }, 'did not run to its end'],
])('%s is not checked, and refuses', async (_, create, policy, words) => {
  const { report } = await verdictOn(create(), { policy });
  expect(report.facts.tests.status).toBe('not_checked');
  expect(report.reasons).toMatchObject([{ code: 'tests_not_run', message: expect.stringContaining(words) }]);
});

test('a project may say that it has no tests', async () => {
  const { report } = await verdictOn(createRepo({ 'lib.js': '' }).write(TOUCHED), { policy: { noTests: true } });
  expect(report).toMatchObject({ ok: true, facts: { tests: { status: 'not_applicable' } } });
});

test('tests see ignored files, and what they write never reaches the working tree', async () => {
  const writes =
    "test('writes', () => { assert.equal(fs.readFileSync('.env', 'utf8'), 'A=1'); fs.writeFileSync('lib.js', ''); fs.writeFileSync('.env', ''); fs.writeFileSync('litter', ''); });";
  const project = library({ '.gitignore': '.env\n', 'test/add.test.js': tests(writes) }).write({
    ...TOUCHED,
    '.env': 'A=1',
  });
  expect((await verdictOn(project)).reasons).toEqual([]);
  expect([project.read('lib.js'), project.read('.env'), project.exists('litter')]).toEqual([
    TOUCHED['lib.js'],
    'A=1',
    false,
  ]);
});

test('a test that only finds the new name in the source shows nothing', async () => {
  const greps = "test('has it', () => assert.match(fs.readFileSync('lib.js', 'utf8'), /const half/));";
  const project = library().write({ ...TOUCHED, 'test/new.test.js': tests(greps) });
  expect((await verdictOn(project)).warnings).toEqual(['red_not_proven']);
});
