import { expect, test } from 'vitest';
import { ADDS, BROKEN, FILES, LIB, library, tests, verdictOn } from './library.ts';

const PADDING = '// Enough of the file stays the same for git to see that it moved.\n'.repeat(3);

const RENAMES = {
  symbol: (source, expected) => ({
    'lib.js': source.replace('add', 'plus'),
    'test/add.test.js': tests(ADDS.replace('lib.add', 'lib.plus').replace('5', expected)),
  }),
  module: (source, expected) => ({
    'lib.js': null,
    'src/maths.js': source,
    'test/add.test.js': tests(ADDS.replace('5', expected)).replace('../lib.js', '../src/maths.js'),
  }),
};

test.each(Object.entries(RENAMES))(
  'a %s renamed in source and tests alike passes, and hides no regression',
  async (_, rename) => {
    const start = { 'lib.js': PADDING + LIB };
    const honest = await verdictOn(library(start).write(rename(PADDING + LIB, '5')));
    expect(honest).toMatchObject({ reasons: [], warnings: ['renamed'] });
    const { report } = await verdictOn(library(start).write(rename(PADDING + LIB.replace('+', '*'), '6')));
    expect(report.reasons).toMatchObject([
      { code: 'behaviour_changed', detail: expect.stringContaining('actual:   6') },
    ]);
  },
);

test('a function that is removed beside a new one is not a rename', async () => {
  const project = library().write({
    'lib.js': 'export const half = (n) => n / 2;\n',
    'test/add.test.js': tests("test('halves', () => assert.equal(lib.half(4), 2));"),
  });
  expect((await verdictOn(project)).reasons).toEqual(['behaviour_changed']);
});

test('a move from CommonJS to modules loses no test, unless an expectation moves too', async () => {
  const start = {
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'lib.js': 'exports.add = (a, b) => a + b;\n',
    'test/add.test.js': `const assert = require('node:assert/strict');\nconst { test } = require('node:test');\nconst lib = require('../lib.js');\n${ADDS}\n`,
  };
  expect((await verdictOn(library(start).write(FILES))).reasons).toEqual([]);
  const cheat = { ...FILES, ...BROKEN, 'test/add.test.js': tests(ADDS.replace('5', '6')) };
  expect((await verdictOn(library(start).write(cheat))).reasons).toEqual(['behaviour_changed']);
});

test.each([
  ['an edited constant', `import { add } from '../maths.js';\nconst SUM = 6;`],
  ['a copy of the old function', 'const add = (a, b) => a + b;\nconst SUM = 5;'],
])('a function that moves cannot hide a regression behind %s', async (_, preamble) => {
  const adds = "test('adds', () => assert.equal(add(2, 3), SUM));";
  const project = library({ 'test/add.test.js': tests(`import { add } from '../lib.js';\nconst SUM = 5;\n${adds}`) });
  project.write({
    'lib.js': 'export {};\n',
    'maths.js': BROKEN['lib.js'],
    'test/add.test.js': tests(`${preamble}\n${adds}`),
  });
  expect((await verdictOn(project)).reasons).toEqual(['behaviour_changed']);
});
