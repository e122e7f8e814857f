import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { check } from '../../src/index.ts';
import { judgeRun, mutation } from '../../src/mutation/index.ts';

/** The project has no runner, so nothing is executed. */
async function judged(before, after, { accept, ...options } = {}) {
  const { root } = createRepo({ 'README.md': '', ...before }).write(after);
  return check({ cwd: root, accept, gates: [mutation(options)] });
}

const SOUND = 'export function a() {\n  return b;\n}\n';

test('a changed file that cannot be read is not checked, and so does not pass', async () => {
  const after = {
    'broken.js': 'export function a( {\n  return b +;\n',
    'broken.py': 'def a(:\n',
    'broken.go': 'package a\nfunc a( {\n',
    'broken.rs': 'fn a( {\n',
    'Broken.java': 'class A { void a( {\n',
    'cut.js': SOUND.replace('}\n', ''),
    'huge.js': `// ${'x'.repeat(1_000_000)}\n`,
    'deep.js': `export const a = ${'b + '.repeat(5000)}b;\n`,
    'cart.rb': 'def a = 1\n',
  };
  const report = await judged({ 'cut.js': SOUND }, after);
  expect(report).toMatchObject({ ok: false, facts: { mutation: { status: 'not_checked' } } });
  expect(new Set(report.reasons.map(({ code }) => code))).toEqual(new Set(['mutation_not_checked']));
  expect(report.reasons.map(({ file }) => file).sort()).toEqual(Object.keys(after).sort());
  expect(report.reasons.find(({ file }) => file === 'broken.py')).toMatchObject({ line: 1, message: /does not parse/ });
});

test('it only warns in report mode, and a person can accept it, also for the merge of shards', async () => {
  const broken = { 'broken.js': 'export function a( {\n' };
  expect(await judged({}, broken, { mode: 'report' })).toMatchObject({ ok: true, warnings: [{ file: 'broken.js' }] });
  const runs = [];
  const onRun = (run) => runs.push(run);
  expect((await judged({}, broken, { onRun, accept: ['broken.js'] })).ok).toBe(true);
  await judged({}, broken, { onRun });
  expect(runs.map((run) => judgeRun(run).ok)).toEqual([true, false]);
});

test('an old error away from the change, and a file that is no program, are no obstacle', async () => {
  const old = 'const = ;\n\nexport {};\n';
  const report = await judged({ 'old.js': old }, { 'old.js': `${old}// A note.\n`, 'data.json': '{', 'a.css': 'a {' });
  expect(report).toMatchObject({ ok: true, facts: { mutation: { status: 'not_applicable' } } });
});

test('a file does not escape by starting to call itself generated', async () => {
  const report = await judged({ 'a.js': SOUND }, { 'a.js': `// @generated\n${SOUND.replace('b;', 'b + 1;')}` });
  expect(report.ok).toBe(false);
});
