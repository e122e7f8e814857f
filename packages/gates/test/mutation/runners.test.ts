import { createRequire } from 'node:module';
import { createProject } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import { servesNodeTest } from './node-test.ts';
import { mutated } from './running.ts';
import { SEEDS, tellsWeakFromStrong } from './seeds.ts';

test.each(['vitest', 'node'])('%s: weak tests show survivors, and strong ones none', (toolchain) =>
  tellsWeakFromStrong(toolchain, SEEDS[toolchain]),
);

describe('node:test', () => servesNodeTest(test));

test('a property that holds whatever the code does shows survivors, and one that pins it shows none', async () => {
  const library = JSON.stringify(createRequire(import.meta.url).resolve('fast-check'));
  const property = (name, holds) =>
    `test('${name}', () => fc.assert(fc.property(fc.nat(), fc.nat(), (a, b) => ${holds}), { seed: 1 }));\n`;
  const project = createProject('node', {
    'a.test.js': `const fc = require(${library}), test = require('node:test'), lib = require('./lib.js');
      ${property('vacuous', 'a < 0 ? lib.add(a, b) === a + b : lib.add(a, b) === lib.add(a, b)')}
      ${property('real', 'lib.less(a, b) + b === a')}`,
  }).write({ 'lib.js': 'exports.add = (a, b) => a + b;\nexports.less = (a, b) => a - b;\n' });
  expect((await mutated(project)).statuses).toEqual({ 'a + b → a - b': 'survived', 'a - b → a + b': 'killed' });
});
