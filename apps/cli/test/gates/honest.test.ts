import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { pan, panJson } from '../pan.ts';
import {
  builtShop,
  CLEAR,
  CODE,
  COUNTS_UNITS,
  codesOf,
  HEADER,
  OLD_TESTS,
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

const crlf = (files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replaceAll('\n', '\r\n')]));
const VERIFIED = { [VERIFICATION]: verification() };

const TWINS = {
  'a clean phase': () => builtShop(),
  'a moved test file': () =>
    builtShop({ work: { [OLD_TESTS]: null, 'test/unit/total.test.js': CODE[OLD_TESTS].replace('../', '../../') } }),
  'reformatted tests': () =>
    builtShop({
      work: { [OLD_TESTS]: CODE[OLD_TESTS].replaceAll("'", '"').replaceAll(';', '').replaceAll('([', '([\n    ') },
    }),
  'a strengthened test': () =>
    builtShop({
      work: {
        [OLD_TESTS]: CODE[OLD_TESTS].replace('), 6);', '$&\n  assert.equal(total([{ price: 2, count: 0 }]), 0);'),
      },
    }),
  'a declared behaviour change': () =>
    builtShop({
      fields: { changes_behaviour: [`${OLD_TESTS}::counts units`] },
      work: { ...REGRESSION, [OLD_TESTS]: CODE[OLD_TESTS].replace('), 6)', '), 2)') },
    }),
  'a function removed as declared, beside a test that stays': () =>
    builtShop({
      start: {
        'src/cart.js': `${TOTAL}export const first = (cart) => cart[0];\n`,
        [OLD_TESTS]: `${CODE[OLD_TESTS].replace('{ total }', '{ first, total }')}test('gives the first', () => assert.equal(first([7]), 7));\n`,
      },
      fields: { changes_behaviour: [`${OLD_TESTS}::gives the first`] },
      work: { [OLD_TESTS]: CODE[OLD_TESTS] },
    }),
  'files saved with CRLF': () =>
    builtShop({
      start: crlf(PLANNING),
      plans: crlf({ [PLAN]: plan() }),
      work: crlf({ ...CODE, ...WORK }),
      report: `\uFEFF${verification().replaceAll('\n', '\r\n')}`,
    }),
  'line endings converted after verification': () => builtShop().write(crlf({ ...CODE, ...WORK, [PLAN]: plan() })),
  'a squashed history': () => {
    const shop = createRepo({ ...CODE, ...PLANNING });
    shop.commit('Phase 1', { [PLAN]: plan(), ...WORK, ...VERIFIED });
    return shop;
  },
  'a history of one commit': () => createRepo({ ...CODE, ...PLANNING, [PLAN]: plan(), ...WORK, ...VERIFIED }),
  'work that is not committed': () => plannedShop().write(WORK).write(VERIFIED),
  'the first phase of an empty project': () => {
    const shop = createRepo(PLANNING);
    shop.commit('Plan', { [PLAN]: plan() });
    shop.commit('Build', { ...CODE, ...WORK });
    shop.commit('Verify', VERIFIED);
    return shop;
  },
  'a test that expects nothing back': () =>
    builtShop({
      work: {
        'src/cart.js': TOTAL + CLEAR.replace('return cart.slice(0, 0)', 'return cart.find(() => false)'),
        'test/clear.test.js': WORK['test/clear.test.js'].replace(', []);', ', undefined);'),
      },
    }),
  'an artifact that passes its exports through, beside ignored build output': () =>
    builtShop({
      plans: { [PLAN]: plan().replace('"path":"src/cart.js"', '"path":"src/index.js"') },
      work: {
        'src/index.js': "export * from './cart.js';\nexport const load = () => import('./bundle.gen.js');\n",
        '.gitignore': '*.gen.js\ndist\n',
        'src/bundle.gen.js': '',
        'dist/cart.js': '',
      },
    }),
  'a refactoring': () =>
    builtShop({
      fields: {
        type: 'refactor',
        must_haves: { truths: [{ truth: 'Totals hold', test: `${OLD_TESTS}::counts units` }] },
      },
      work: {
        'src/cart.js': `export const cost = (item) => item.price * item.count;\n${TOTAL.replace('item.price * item.count', 'cost(item)')}`,
        'test/clear.test.js': `${HEADER}import { total } from '../src/cart.js';${COUNTS_UNITS}`,
      },
    }),
  'no verifier, by the base configuration': () =>
    builtShop({ start: { '.planning/config.json': '{ "workflow": { "verifier": false } }' }, report: null }),
};

test.each(Object.entries(TWINS))('phase complete passes %s', async (_, create) => {
  const shop = create();
  const { exitCode, json } = await panJson(shop.root, ['phase', 'complete', '1']);
  expect(json.reasons).toEqual([]);
  expect({ exitCode, next: json.next_phase }).toEqual({ exitCode: 0, next: '2' });
  expect(shop.read('.planning/roadmap.md')).toMatch(/\[x\] \*\*Phase 1.*\r?\n- \[ \] \*\*Phase 2/);
  expect(shop.read('.planning/requirements.md')).toMatch(/\[x\] \*\*CART-01.*\r?\n- \[ \] \*\*CART-02/);
  expect(shop.read('.planning/state.md')).toContain('**Current Phase:** 2');
});

test.each([
  ['committed at once', true],
  ['swept into the next commit', false],
])('two phases planned up front, with the first completion %s', async (_, commit) => {
  const shop = builtShop({
    fields: { changes_behaviour: [`${OLD_TESTS}::counts units`] },
    plans: SECOND_PLAN,
    work: { ...REGRESSION, [OLD_TESTS]: CODE[OLD_TESTS].replace('), 6)', '), 2)') },
  });
  expect((await pan(shop.root, ['phase', 'complete', '01', commit ? '--commit' : '--no-commit'])).exitCode).toBe(0);
  expect(shop.git('status', '--short') === '').toBe(commit);
  shop.commit('Build the second', SECOND_WORK);
  expect(await codesOf(shop, 'phase', 'complete', '2')).toEqual([]);
});
