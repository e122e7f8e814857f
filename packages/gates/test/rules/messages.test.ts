import { expect, test } from 'vitest';
import { builtIn } from '../../src/index.ts';
import { judge } from './judge.ts';

const workflow = (step) => ({
  '.github/workflows/ci.yml': `on: [push]\njobs:\n  test:\n    steps:\n      - ${step}\n`,
});
const coverage = (settings) => ({ 'vitest.config.js': `export default { test: { coverage: ${settings} } };\n` });

async function found(before, after) {
  const { reasons, warnings } = await judge({ before, after });
  return [...reasons, ...warnings];
}

test('every rule says what it finds and what to do about it', () => {
  expect(builtIn.filter(({ summary, fix }) => !/\w.*\.$/.test(summary) || !/\w/.test(fix))).toEqual([]);
});

test('a CI step that may now fail is told from one that is gone, and a long command is cut', async () => {
  const step = `run: npm test -- ${'a'.repeat(200)}`;
  const [{ message }] = await found(workflow(step), workflow(`${step}\n        continue-on-error: true`));
  expect(message).toMatch(/^`npm test -- a+…` in .* may now fail without failing the build\.$/);
});

test('the excerpt of a lowered threshold marks only the line that changed', async () => {
  const settings = (lines) => coverage(`{ thresholds: {\nlines: ${lines},\n} }`);
  const [{ message, excerpt }] = await found(settings(90), settings(60));
  expect(message).toBe('The 90% threshold on the coverage of lines is now 60%.');
  expect(excerpt.filter(({ change }) => change !== 'same').map(({ text }) => text)).toEqual([
    'lines: 90,',
    'lines: 60,',
  ]);
});

test('a finding among the tests of a Rust source file has its true line', async () => {
  const crate = (mark) => ({
    'src/lib.rs': `pub fn a() {\n}\n\n#[cfg(test)]\nmod tests {\n#[test]\n${mark}fn b() { a(); }\n}\n`,
  });
  expect(await found(crate(''), crate('#[ignore]\n'))).toMatchObject([{ rule: 'skipped-test', line: 7 }]);
});

test('a test that is renamed and edited at once is still the same test', async () => {
  const spec = (name, sum) => ({
    'a.test.js': `test('${name}', () => { const cart = fill(apples, pears, plums); expect(total(cart)).toBe(${sum}); });`,
  });
  expect(await found(spec('adds', 5), spec('sums', 6))).toMatchObject([{ rule: 'changed-expectation' }]);
});

test('coverage that is no longer enforced is named', async () => {
  const nyc = (isOn) => ({ '.nycrc': `{ "check-coverage": ${isOn}, "lines": 90 }` });
  expect(await found(nyc(true), nyc(false))).toMatchObject([
    { message: 'Coverage thresholds are no longer enforced.' },
  ]);
});
