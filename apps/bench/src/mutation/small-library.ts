import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MODULES = ['shipping', 'postage', 'freight'];

const SOURCE = `export function fee(sum: number, isExpress: boolean): number {
  if (sum <= 0) return 0;
  const base = sum >= 50 && !isExpress ? 0 : 5;
  return isExpress ? base * 2 + 1 : base;
}

export function total(prices: number[], discount: number): number {
  let sum = 0;
  for (let index = 0; index < prices.length; index++) sum += prices[index];
  return Math.max(sum - discount, 0);
}

export function label(code: string): string {
  if (code === '' || code.startsWith('#')) return 'none';
  return code.toUpperCase();
}
`;

const CASES = [
  ['fee(0, false)', '0'],
  ['fee(20, false)', '5'],
  ['fee(80, false)', '0'],
  ['fee(80, true)', '11'],
  ['total([1, 2, 3], 2)', '4'],
  ['total([1], 5)', '0'],
  ["label('#a')", "'none'"],
  ["label('ab')", "'AB'"],
];

/** Three small modules with 24 quick tests, which leave some gaps. Returns the files to mutate. */
export function writeSmallLibrary(root: string, nodeModules: string): string[] {
  for (const folder of ['src', 'test']) mkdirSync(join(root, folder), { recursive: true });
  symlinkSync(nodeModules, join(root, 'node_modules'));
  writeFileSync(join(root, '.gitignore'), 'node_modules\n');
  writeFileSync(join(root, 'package.json'), '{ "type": "module", "scripts": { "test": "vitest run" } }');
  for (const name of MODULES) {
    const imports = `import { expect, test } from 'vitest';\nimport { fee, label, total } from '../src/${name}.ts';\n`;
    const tests = CASES.map(([call, value]) => `test("${call}", () => expect(${call}).toBe(${value}));\n`);
    writeFileSync(join(root, `src/${name}.ts`), SOURCE);
    writeFileSync(join(root, `test/${name}.test.ts`), [imports, ...tests].join('\n'));
  }
  return MODULES.map((name) => `src/${name}.ts`);
}
