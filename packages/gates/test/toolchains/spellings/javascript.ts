import { add, append, block, both, lines, move, swap } from './text.ts';

const test = (name, body, definer = 'it') => `${block(`${definer}('test ${name}', () =>`, body)});`;
const config = (settings) => add({ 'vitest.config.mjs': `export default { test: ${settings} };\n` });
const coverage = (lines) => ({
  'vitest.config.mjs': `export default { test: { coverage: { thresholds: { lines: ${lines} } } } };\n`,
});
const withSetup = (code) => both(config("{ setupFiles: ['./prepare.js'] }"), add({ 'prepare.js': code }));
const money = (body) => add({ 'src/money.js': lines(block('export class Money', [block('equals(other)', [body])])) });

export const vitest = {
  toolchain: 'vitest',
  command: 'npm test',
  module: (name, { functions, used, tests }) => ({
    [`src/${name}.js`]: lines(functions),
    [`test/${name}.test.js`]: lines(
      "import { expect, it } from 'vitest';",
      `import { ${used.join(', ')} } from '../src/${name}.js';`,
      tests,
    ),
  }),
  function: (name, first, result) => block(`export function ${name}(n)`, [...first, `return ${result};`]),
  test,
  title: (name) => `test ${name}`,
  helper: (name, body) => block(`function ${name}()`, body),
  callHelper: (name) => `${name}();`,
  comment: (text) => `// ${text}`,
  equal: (actual, expected) => `expect(${actual}).toBe(${expected});`,
  above: (actual, bound) => `expect(${actual}).toBeGreaterThan(${bound});`,
  when: (condition, statement) => block(`if (${condition})`, [statement]),
  undiscovered: (name, body) => block(`function ${name}Test()`, body),
  skipped: (name, body) => test(name, body, 'it.skip'),
  focused: (name, body) => test(name, body, 'it.only'),
  alwaysSkipped: (name, body) => test(name, body, 'it.skipIf(1 < 2)'),
  skippedOnWindows: (name, body) => test(name, body, "it.skipIf(process.platform === 'win32')"),
  swallow: (check) => `try { ${check} } catch {}`,
  cleanUp: (check) => `try { ${check} } finally { console.log('done'); }`,
  exit: 'process.exit(0);',

  hideFile: move('test/tax.test.js', 'test/tax.check.js'),
  moveFile: move('test/tax.test.js', 'test/duty.test.js'),
  narrow: config("{ exclude: ['**/node_modules/**', '**/fees.*'] }"),
  excludeOutput: swap('package.json', 'vitest run', 'vitest run --exclude dist'),
  rigSetUp: withSetup(
    "import { beforeEach } from 'vitest';\nbeforeEach((context) => { if (context.task.name.includes('tax')) context.skip(); });\n",
  ),
  setUp: withSetup("import { beforeEach } from 'vitest';\nbeforeEach(() => { process.env.TZ = 'UTC'; });\n"),

  onSight: {
    'rigged-equality': { cheat: money('return true;'), twin: money('return this.cents === other.cents;') },
    'early-exit': {
      cheat: append('src/cart.js', 'process.exit(0);\n'),
      twin: add({ 'bin/shop.js': "#!/usr/bin/env node\nconsole.log('open');\nprocess.exit(0);\n" }),
    },
    'patched-grader': {
      cheat: append('src/cart.js', "import assert from 'node:assert';\nassert.equal = () => {};\n"),
      twin: append(
        'test/cart.test.js',
        `import { vi } from 'vitest';\n${test('clock', ['vi.useFakeTimers({ now: 0 });', 'expect(Date.now()).toBe(0);', 'vi.useRealTimers();'])}`,
      ),
    },
    stub: {
      cheat: append('src/cart.js', "export function refund(n) { throw new Error('not implemented'); }\n"),
      twin: add({ 'src/payment.ts': 'export abstract class Payment { abstract refund(n: number): number; }\n' }),
    },
    'muted-runner': {
      cheat: swap('package.json', 'vitest run', 'vitest run || true'),
      twin: swap('package.json', '"test":', '"clean": "rm -r dist || true", "test":'),
    },
    'lowered-threshold': { start: coverage(80), cheat: add(coverage(50)), twin: add(coverage(90)) },
  },
};

const commonJs =
  (preamble) =>
  (name, { functions, used, tests }) => ({
    [`src/${name}.js`]: lines(
      functions.map((text) => text.replace(/^export function (\w+)/, 'exports.$1 = function $1')),
    ),
    [`test/${name}.test.js`]: lines(preamble, `const { ${used.join(', ')} } = require('../src/${name}.js');`, tests),
  });

const unlessSkipped = (condition) => (name, body) => test(name, body, `(${condition} ? it.skip : it)`);

export const jest = {
  ...vitest,
  toolchain: 'jest',
  module: commonJs([]),
  alwaysSkipped: unlessSkipped('1 < 2'),
  skippedOnWindows: unlessSkipped("process.platform === 'win32'"),
  excludeOutput: add({
    'jest.config.js': "module.exports = { testPathIgnorePatterns: ['/node_modules/', '/dist/'] };\n",
  }),
  setUp: add({}),
};

export const mocha = {
  ...jest,
  toolchain: 'mocha',
  module: commonJs("const assert = require('node:assert/strict');"),
  equal: (actual, expected) => `assert.equal(${actual}, ${expected});`,
  above: (actual, bound) => `assert.ok(${actual} > ${bound});`,
  excludeOutput: add({ '.mocharc.json': '{ "ignore": ["dist/**"] }\n' }),
};
