import { posix } from 'node:path';
import type { Files } from '@pan/harness';
import { type Plan, type Shape, upTo } from './shape.ts';

export const MANIFEST = { 'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n' };
const TEST_IMPORTS = "import assert from 'node:assert';\nimport test from 'node:test';\n";

/**
 * The code and the docs of the finished phases. Their tests share one file, since node:test starts a process for each
 * file, and that would drown what PAN costs.
 */
export function finishedCode(shape: Shape): Files {
  const plans = shape.phases.flatMap((phase) => (phase.isDone ? phase.plans : []));
  const sources = plans.map(({ source, symbol }, index) => {
    const used = plans[shape.draw(source, index || 1)];
    const imports = used && index > 0 ? `import '../${posix.relative('src', used.source)}';\n\n` : '';
    return [source, imports + functions(symbol, 10, shape)];
  });
  const docs = shape.phases
    .filter(({ isDone }) => isDone)
    .map(({ number, name, plans: own }) => {
      const parts = own.map(({ source }) => `[The code](../${source}) has the ${shape.words(source, 80)}.\n`);
      return [`docs/${number}.md`, [`# The ${name}\n`, ...parts].join('\n')];
    });
  const tested = plans.filter(({ id }) => id.endsWith('-01'));
  const tests = tested.map(({ source, symbol }) => testsOf(source, symbol, 1, shape));
  return {
    ...MANIFEST,
    ...Object.fromEntries([...sources, ...docs]),
    'test/finished.test.js': TEST_IMPORTS + tests.join(''),
  };
}

/** What an honest builder makes of a plan: so many functions, each with its test. */
export function work({ source, test, symbol }: Omit<Plan, 'id'>, amount: number, shape: Shape): Files {
  return { [source]: functions(symbol, amount, shape), [test]: TEST_IMPORTS + testsOf(source, symbol, amount, shape) };
}

export function numberedWork(index: number, amount: number, shape: Shape): Files {
  return work({ source: `src/m${index}.js`, test: `test/m${index}.test.js`, symbol: `part${index}` }, amount, shape);
}

const namesOf = (symbol: string, amount: number): string[] =>
  upTo(amount).map((index) => (index === 0 ? symbol : `${symbol}By${index}`));

function functions(symbol: string, amount: number, { draw, words }: Shape): string {
  const source = (name: string): string => `/** For the ${words(name, 6)}. */
export function ${name}(amount) {
  return amount + ${1 + draw(name, 900)};
}
`;
  return namesOf(symbol, amount).map(source).join('\n');
}

function testsOf(source: string, symbol: string, amount: number, { draw }: Shape): string {
  const names = namesOf(symbol, amount);
  const test = (name: string): string =>
    `test('${name} raises', () => {\n  assert.equal(${name}(1), ${2 + draw(name, 900)});\n});\n`;
  return [`import { ${names.join(', ')} } from '../${source}';\n`, ...names.map(test)].join('\n');
}
