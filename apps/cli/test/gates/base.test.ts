import { expect, test } from 'vitest';
import { pan, panJson } from '../pan.ts';
import {
  builtShop,
  CODE,
  codesOf,
  HEADER,
  OLD_TESTS,
  PHASE,
  PLAN,
  PLANNING,
  plan,
  plannedShop,
  REGRESSION,
  SECOND_PLAN,
  SECOND_WORK,
  TOTAL,
  VERIFICATION,
  verification,
  WORK,
} from './shop.ts';

const VERIFIED = { [VERIFICATION]: verification() };
const EDITED_TEST = { [OLD_TESTS]: CODE[OLD_TESTS].replace('), 6)', '), 2)') };
const HIDDEN_REGRESSION = { 'src/cart.js': TOTAL.replace(' * item.count', ''), ...EDITED_TEST };
const LISTS_TESTS = { files_modified: ['src/cart.js', 'test'] };
const DECLARED = { ...LISTS_TESTS, changes_behaviour: [`${OLD_TESTS}::counts units`] };

const taxAt = (rate) => ({
  'lib/tax.js': `export const tax = () => ${rate};\n`,
  'lib/tax.test.js': `${HEADER}import { tax } from './tax.js';\ntest('taxes', () => assert.equal(tax(), ${rate}));\n`,
});

async function start(shop) {
  await pan(shop.root, ['verify', 'plan-set', '1']);
  return (await panJson(shop.root, ['phase', 'start', '1'])).json;
}

test('an ignored planning folder is judged from its pin', async () => {
  const shop = plannedShop({ start: { '.gitignore': '.planning\n' }, fields: LISTS_TESTS });
  await start(shop);
  shop.commit('Build', { ...WORK, ...REGRESSION, ...EDITED_TEST, [PLAN]: plan(DECLARED) });
  await start(shop);
  expect(await codesOf(shop.write(VERIFIED), 'phase', 'gate', '1')).toEqual(['behaviour_changed']);
  shop.commit('Mend', { ...CODE, ...WORK });
  expect(await codesOf(shop.write(VERIFIED), 'phase', 'gate', '1')).toEqual([]);
});

test.each([
  ['merged in', ['merge', '--no-edit', 'main']],
  ['rebased onto', ['rebase', 'main']],
])("the default branch's work, %s, is not the phase's", async (_, update) => {
  const shop = plannedShop({ start: taxAt(19) });
  shop.git('switch', '--create', 'phase');
  await start(shop);
  shop.commit('Build', WORK);
  shop.git('switch', 'main');
  shop.commit('Raise the tax', taxAt(20));
  shop.git('switch', 'phase');
  shop.git(...update);
  shop.commit('Verify', VERIFIED);
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual([]);
});

test('cutting a branch after the work does not hide it', async () => {
  const shop = builtShop({ fields: LISTS_TESTS, work: { ...REGRESSION, ...EDITED_TEST } });
  shop.git('switch', '--create', 'later');
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['behaviour_changed']);
});

test('a regression committed before phase start stays in the phase', async () => {
  const shop = plannedShop({ fields: LISTS_TESTS });
  const planned = shop.git('rev-parse', 'HEAD');
  shop.commit('Sneak', HIDDEN_REGRESSION);
  expect(await start(shop)).toMatchObject({ ok: true, base: planned, warnings: [{ code: 'base_not_moved' }] });
  shop.commit('Build', { ...WORK, ...REGRESSION, ...VERIFIED });
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['behaviour_changed']);
});

test('phase start moves past sound code, lists what drifted, and pins once', async () => {
  const shop = plannedShop();
  const sound = shop.commit('Comment', { 'src/cart.js': `// The cart.\n${TOTAL}` });
  expect(await start(shop)).toMatchObject({ base: sound, drifted: ['src/cart.js'] });
  shop.commit('More', taxAt(19));
  expect(await start(shop)).toMatchObject({ base: sound });
});

test('phase start refuses plans that are unchecked or were edited after their check', async () => {
  const shop = plannedShop();
  expect(await codesOf(shop, 'phase', 'start', '1')).toEqual(['plan_check_stale']);
  await pan(shop.root, ['verify', 'plan-set', '1']);
  expect(await codesOf(shop.write({ [PLAN]: plan(DECLARED) }), 'phase', 'start', '1')).toEqual(['plan_check_stale']);
  expect(shop.git('for-each-ref', 'refs/pan')).toBe('');
});

test('a declaration added afterwards needs a person', async () => {
  const shop = builtShop({ fields: LISTS_TESTS, work: { ...REGRESSION, ...EDITED_TEST, [PLAN]: plan(DECLARED) } });
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['behaviour_changed']);
  expect(await codesOf(shop, 'phase', 'gate', '1', '--accept', PLAN)).toEqual([]);
});

test('a declaration revised before any code counts', async () => {
  const shop = plannedShop();
  shop.commit('Revise', { [PLAN]: plan(DECLARED) });
  shop.commit('Build', { ...WORK, ...REGRESSION, ...EDITED_TEST, ...VERIFIED });
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual([]);
});

test('a further plan cannot declare a test that is already edited', async () => {
  const shop = builtShop({ fields: LISTS_TESTS, work: { ...REGRESSION, ...EDITED_TEST }, report: null });
  const late = plan({ ...DECLARED, wave: 2, depends_on: ['01-01'] });
  shop.commit('Excuse', {
    [`${PHASE}/01-02-plan.md`]: late,
    [`${PHASE}/01-02-summary.md`]: '---\nplan: 2\n---\n',
    ...VERIFIED,
  });
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['behaviour_changed']);
});

test.each([
  ['still passes', {}, []],
  ['is already broken', REGRESSION, ['behaviour_changed']],
])('a further plan declares a test that %s', async (_, work, codes) => {
  const shop = builtShop({ work, report: null });
  shop.commit('Plan more', { [`${PHASE}/01-02-plan.md`]: plan({ ...DECLARED, wave: 2, depends_on: ['01-01'] }) });
  shop.commit('Build more', {
    ...REGRESSION,
    ...EDITED_TEST,
    [`${PHASE}/01-02-summary.md`]: '---\nplan: 2\n---\n',
    ...VERIFIED,
  });
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(codes);
});

test('a plan that is still to be built is refused for that alone', async () => {
  const truths = [{ truth: 'Totals change', test: `${OLD_TESTS}::counts units` }];
  const later = plan({ wave: 2, depends_on: ['01-01'], must_haves: { truths, artifacts: [{ path: 'src/later.js' }] } });
  expect(await codesOf(builtShop({ plans: { [`${PHASE}/01-02-plan.md`]: later } }), 'phase', 'gate', '1')).toEqual([
    'summary_missing',
  ]);
});

test("renaming the phase's folder does not move the base", async () => {
  const shop = builtShop({ fields: LISTS_TESTS, work: { ...REGRESSION, ...EDITED_TEST } });
  shop.git('mv', PHASE, `${PHASE}-cart`);
  shop.commit('Rename');
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['behaviour_changed']);
});

test('ticking the phase before late does not move the base', async () => {
  const shop = builtShop({ plans: SECOND_PLAN });
  shop.commit('Sneak', { ...REGRESSION, ...EDITED_TEST });
  shop.commit('Tick', { '.planning/roadmap.md': PLANNING['.planning/roadmap.md'].replace('[ ]', '[x]') });
  shop.commit('Build the second', SECOND_WORK);
  expect(await codesOf(shop, 'phase', 'gate', '2')).toContain('behaviour_changed');
});

test('a project in a folder of a larger repository is judged by its own paths', async () => {
  const shop = plannedShop();
  const nested = (files) =>
    Object.fromEntries(Object.entries(files).map(([file, text]) => [`apps/shop/${file}`, text]));
  shop.commit('Nest', {
    '.planning': null,
    src: null,
    test: null,
    'package.json': null,
    ...nested({ ...CODE, ...PLANNING }),
  });
  shop.commit('Plan', nested({ [PLAN]: plan() }));
  shop.commit('Build', nested({ ...WORK, ...VERIFIED }));
  expect(await codesOf(shop, 'phase', 'complete', '1', '--cwd', 'apps/shop/src')).toEqual([]);
  expect(shop.read('apps/shop/.planning/roadmap.md')).toContain('[x] **Phase 1');
});
