import { expect, test } from 'vitest';
import { builtIn, check, integrity } from '../../src/index.ts';
import { library } from '../check/library.ts';

const workflow = (step) => ({
  '.github/workflows/ci.yml': `on: [push]\njobs:\n  test:\n    steps:\n      - ${step}\n`,
});
const coverage = (settings) => ({ 'vitest.config.js': `export default { test: { coverage: ${settings} } };\n` });

async function found(before, after) {
  const { reasons, warnings } = await check({ cwd: library(before).write(after).root, gates: [integrity()] });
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
