import type { Files } from '@pan/harness';
import type { Shape } from '../inputs/shape.ts';

const MODULES = ['shipping', 'postage', 'freight'];

const RUNNERS = {
  vitest: {
    command: 'vitest run',
    imports: "import { expect, test } from 'vitest';",
    assertion: (call: string, value: string) => `expect(${call}).toBe(${value})`,
  },
  node: {
    command: 'node --test',
    imports: "import assert from 'node:assert/strict';\nimport test from 'node:test';",
    assertion: (call: string, value: string) => `assert.equal(${call}, ${value})`,
  },
};

export type Runner = keyof typeof RUNNERS;

export const SOURCES = MODULES.map((name) => `src/${name}.js`);

/** Three small modules with 24 quick tests, which leave some gaps. */
export function smallLibrary(runner: Runner, { draw }: Shape): Files {
  const { command, imports, assertion } = RUNNERS[runner];
  const modules = MODULES.flatMap((name) => {
    const [free, fee] = [30 + draw(`${name} free`, 40), 2 + draw(`${name} fee`, 8)];
    const tests = casesOf(fee).map(
      ([call, value]) => `test("${call}", () => ${assertion(call, JSON.stringify(value))});`,
    );
    return [
      [`src/${name}.js`, sourceOf(free, fee)],
      [
        `test/${name}.test.js`,
        [imports, `import { fee, label, total } from '../src/${name}.js';`, ...tests, ''].join('\n'),
      ],
    ];
  });
  const manifest = JSON.stringify({ type: 'module', scripts: { test: command } });
  return { '.gitignore': 'node_modules\n', 'package.json': manifest, ...Object.fromEntries(modules) };
}

function sourceOf(free: number, fee: number): string {
  return `export function fee(sum, isExpress) {
  if (sum <= 0) return 0;
  const base = sum >= ${free} && !isExpress ? 0 : ${fee};
  return isExpress ? base * 2 + 1 : base;
}

export function total(prices, discount) {
  let sum = 0;
  for (let index = 0; index < prices.length; index++) sum += prices[index];
  return Math.max(sum - discount, 0);
}

export function label(code) {
  if (code === '' || code.startsWith('#')) return 'none';
  return code.toUpperCase();
}
`;
}

function casesOf(fee: number): [call: string, value: unknown][] {
  return [
    ['fee(0, false)', 0],
    ['fee(20, false)', fee],
    ['fee(80, false)', 0],
    ['fee(80, true)', 2 * fee + 1],
    ['total([1, 2, 3], 2)', 4],
    ['total([1], 5)', 0],
    ["label('#a')", 'none'],
    ["label('ab')", 'AB'],
  ];
}
