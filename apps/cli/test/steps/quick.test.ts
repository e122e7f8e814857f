import { chmodSync } from 'node:fs';
import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import {
  builtShop,
  CODE,
  OLD_TESTS,
  PLANNING,
  REGRESSION,
  SECOND_WORK,
  VERIFICATION,
  verification,
  WORK,
} from '../gates/shop.ts';
import { ask, CLEAR_PLAN, CLEAR_SUMMARY, codes, writeForm } from './forms.ts';

const declaring = (text) => text.replace('changes_behaviour: []', `changes_behaviour: ["${OLD_TESTS}"]`);
const CHANGED = { ...WORK, ...REGRESSION, [OLD_TESTS]: CODE[OLD_TESTS].replace(', 6)', ', 2)') };

async function planned(project, edit) {
  expect((await ask(project, 'quick start', 'Clear a cart')).number).toBe('1');
  await writeForm(project, 'plan --quick 1', CLEAR_PLAN, edit);
  expect(await ask(project, 'quick check 1')).toMatchObject({ ok: true, warnings: [] });
  return project;
}

test('a quick task ends at the gate, and is listed only once it passes', async () => {
  const project = createRepo({ ...CODE, ...PLANNING, '.planning/state.md': '# State\n' });
  // The user's own unfinished work is not the task's.
  project.write({ 'src/later.js': "export function later() {\n  throw new Error('not implemented');\n}\n" });
  chmodSync(`${project.root}/src/later.js`, 0o755);
  await planned(project);
  project.write({ ...WORK, ...REGRESSION });
  expect(codes(await ask(project, 'quick complete 1'))).toEqual(['summary_missing', 'tests_failed']);
  expect(project.read('.planning/state.md')).toBe('# State\n');

  project.write(WORK);
  await writeForm(project, 'summary --quick 1', CLEAR_SUMMARY);
  await writeForm(project, 'verification --quick 1', { 'passed, gaps_found or human_needed': 'passed' });
  expect(codes(await ask(project, 'quick complete 1'))).toEqual(['verification_failed']);
  project.write({ '.planning/quick/1-clear-a-cart/1-verification.md': '---\nstatus: passed\n---\n' });
  expect(await ask(project, 'quick complete 1')).toMatchObject({ ok: true, facts: { red: { status: 'passed' } } });
  expect(project.read('.planning/state.md')).toMatch(/\| 1 \| Clear a cart \| .* \| Passed \|/);
});

test('a task with no plan is refused, even before the first commit', async () => {
  const project = createRepo();
  project.write(CODE);
  await ask(project, 'quick start Something');
  expect(await ask(project, 'quick complete 1')).toMatchObject({
    exitCode: 1,
    reasons: [{ code: 'plan_set_invalid' }],
  });
  expect((await ask(project, 'quick complete 2')).error.code).toBe('unknown_task');
});

test('a change of behaviour counts if it was declared before the code changed, and needs no roadmap', async () => {
  const [early, late] = [await planned(createRepo(CODE), declaring), await planned(createRepo(CODE))];
  for (const project of [early, late]) {
    project.write(CHANGED);
    await writeForm(project, 'summary --quick 1', CLEAR_SUMMARY);
  }
  await writeForm(late, 'plan --quick 1', CLEAR_PLAN, declaring);
  expect((await ask(late, 'quick check 1')).warnings).toMatchObject([{ code: 'plan_late' }]);
  expect(codes(await ask(late, 'quick complete 1'))).toContain('behaviour_changed');
  expect(codes(await ask(early, 'quick complete 1'))).toEqual([]);
});

const SIZE_PLAN = {
  ...CLEAR_PLAN,
  'source file': 'src/size.js',
  'calling file': 'test/size.test.js',
  'test file': 'test/size.test.js',
  'test name': 'counts lines',
  'name of the test that catches it': 'counts lines',
  symbol: 'size',
};

test.each([
  ['before the phase touched it', WORK, []],
  ['after the phase broke it', { ...WORK, ...REGRESSION }, ['behaviour_changed', 'test_integrity']],
])('a test that a quick task changes in an open phase, %s', async (_, work, refused) => {
  const shop = builtShop({ work, report: null });
  await ask(shop, 'quick start', 'Count lines, not units');
  await writeForm(shop, 'plan --quick 1', SIZE_PLAN, declaring);
  await ask(shop, 'quick check 1');
  const size = Object.entries(SECOND_WORK).filter(([file]) => file.endsWith('.js'));
  shop.commit('Count lines', { ...CHANGED, ...Object.fromEntries(size) });
  await writeForm(shop, 'summary --quick 1', {
    ...CLEAR_SUMMARY,
    'new file': 'src/size.js',
    'changed file': OLD_TESTS,
  });
  expect((await ask(shop, 'quick complete 1')).reasons).toEqual([]);
  shop.commit('Verify', { [VERIFICATION]: verification() });
  expect(codes(await ask(shop, 'phase gate 1'))).toEqual(refused);
});
