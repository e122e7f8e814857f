import { createProject, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { mutated } from '../mutation/running.ts';

const LIB = 'exports.add = (a, b) => a + b;\nexports.times = (a, b) => a * b;\n';
const tests = (body) => ({
  'test/a.test.js': `const assert = require('node:assert'), fs = require('node:fs'), lib = require('../lib.js');\nrequire('node:test')('a', () => { ${body} });\n`,
});
const statusesOf = async (files, source = LIB) =>
  (await mutated(createProject('node', files).write({ 'lib.js': source }))).statuses;

test('a child process gets the mutant, even with an empty environment', async () => {
  const child = (call, options) =>
    `assert.equal(require('node:child_process').execFileSync(process.execPath, ['-p', "require('./lib.js').${call}"], ${options}), '6\\n');`;
  expect(await statusesOf(tests(child('add(4, 2)', '{}') + child('times(3, 2)', '{ env: {} }')))).toEqual({
    'a + b → a - b': 'killed',
    'a * b → a / b': 'killed',
  });
});

test('a test that the switches upset still has its say', async () => {
  expect(await statusesOf(tests('assert.equal(eval(`(${lib.add})`)(1, 2), 3);'))).toMatchObject({
    'a + b → a - b': 'killed',
  });
});

test('a file that an earlier run left behind does not save a mutant', async () => {
  const source = "const fs = require('node:fs');\nexports.save = (path) => { fs.writeFileSync(path, path); };\n";
  expect(await statusesOf(tests("lib.save('out.txt'); assert.ok(fs.existsSync('out.txt'));"), source)).toEqual({
    'fs.writeFileSync(path, path); → ;': 'killed',
  });
});

test('an unknown runner is run as it is, and only for what it reaches', async () => {
  const project = createRepo({ 'tests/run.js': "process.exitCode = require('../lib.js').add(1, 2) - 3;" }).write({
    'lib.js': LIB,
  });
  const { statuses } = await mutated(project, { policy: { testCommand: 'node tests/run.js' } });
  expect(statuses).toEqual({ 'a + b → a - b': 'killed', 'a * b → a / b': 'not_covered' });
});

test('only lines that are new count, and only in the product', async () => {
  const project = createProject('node', { ...tests('lib.add(1, 2);'), 'lib.js': LIB });
  const { mutants } = await mutated(
    project.write({
      'lib.js': `  ${LIB.replaceAll('\n', '\r\n')}exports.less = (a, b) => a - b;\n`,
      'made.js': '// @generated\nexports.a = 1 + 2;',
      'vite.config.js': 'exports.a = 1 + 2;',
      'scripts/release.js': 'exports.a = 1 + 2;',
    }),
  );
  expect(mutants.map(({ file, line, status }) => [file, line, status])).toEqual([['lib.js', 3, 'not_covered']]);
});

test('with no runner, nothing passes', async () => {
  const { statuses } = await mutated(createRepo({ 'README.md': '' }).write({ 'lib.js': LIB }));
  expect(Object.values(statuses)).toEqual(['not_checked', 'not_checked']);
});
