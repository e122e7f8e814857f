import { expect, test } from 'vitest';
import { ADDS, LIB, library, tests, verdictOn } from './library.ts';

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
