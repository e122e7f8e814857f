import { expect, test } from 'vitest';
import { CART, LAST_ITEM, project } from './project.ts';
import { retell, wordingsOf } from './retell.ts';
import { HELD_OUT, TUNED } from './rewordings.ts';
import { UNSEEN } from './unseen.ts';
import { WORD_POOR } from './word-poor.ts';

test('five rewordings of one report leave one finding for each bug', async () => {
  expect(await retell(TUNED)).toEqual(wordingsOf(TUNED));
});

test.each(['quotes', 'lines'])('so do rewordings that share hardly a word, if they give %s', async (citing) => {
  expect(await retell(HELD_OUT, citing)).toEqual(wordingsOf(HELD_OUT));
  expect(await retell(WORD_POOR, citing)).toHaveLength(wordingsOf(WORD_POOR).length);
});

test('with neither, a report of the same shape is still taken for the same bugs', async () => {
  expect((await retell(WORD_POOR, 'nothing')).length).toBeLessThan(15);
});

test('every bug of a set that nothing was fitted to has a finding of its own', async () => {
  const firstWordings = (findings) => findings.map(([first]) => first);
  expect(firstWordings(await retell(UNSEEN))).toEqual(expect.arrayContaining(firstWordings(wordingsOf(UNSEEN))));
});

const said = (summary, rest = {}) => ({ ...LAST_ITEM, summary, ...rest });
const WORDINGS = [
  'The last item stays in the cart',
  'Emptying the basket leaves one product behind',
  'clear([1,2]) returns [2] rather than []',
  'Cart is not fully emptied: the trailing entry is kept',
];

test('another bug on the same line stays apart, however many wordings came before', async () => {
  for (const last of WORDINGS.keys()) {
    const shop = project();
    for (const summary of WORDINGS.slice(0, last + 1)) await shop.record([said(summary)]);
    expect(await shop.list()).toHaveLength(1);
    expect((await shop.record([said('Throws a TypeError when cart is null')])).opened).toHaveLength(1);
  }
});

test.each(['deferred', 'decision'])(
  'a guess does not come under a ruling (%s), even a guess made before it',
  async (as) => {
    const shop = project();
    const guess = said('Gift notes vanish from the cart');
    const [id] = (await shop.record([LAST_ITEM])).opened;
    await shop.record([guess]);
    expect(await shop.list()).toMatchObject([{ also: [guess.summary] }]);
    await shop.dispose(id, as);
    expect((await shop.record([said(WORDINGS[0])])).verdict).toBe('pass');
    expect((await shop.record([guess])).verdict).toBe('needs_fixes');
  },
);

test('a wording that fits two bugs on a line is on the record until both are closed', async () => {
  const shop = project();
  const [first] = (await shop.record([said('Gift notes vanish'), said('Vouchers pile up')])).opened;
  const vague = said('Shoppers will complain');
  expect((await shop.record([vague])).opened).toEqual([]);
  await shop.dispose(first, 'deferred');
  expect(await shop.list()).toMatchObject([
    { status: 'deferred', also: [vague.summary] },
    { status: 'open', also: [vague.summary] },
  ]);
});

test('a report is matched as a whole: the likeliest pair gives way if that leaves a finding over', async () => {
  const shop = project();
  await shop.record([said('Coupon and voucher ledger totals drift'), said('Gift wrap stays selected')]);
  await shop.record([said('Gift coupon ledger'), said('Cents drift')]);
  expect((await shop.list()).map(({ sightings }) => sightings.at(-1).summary)).toEqual([
    'Cents drift',
    'Gift coupon ledger',
  ]);
});

test('a report that resolves a finding means another one by new words on its line', async () => {
  const shop = project();
  const [id] = (await shop.record([LAST_ITEM])).opened;
  shop.write({ 'src/cart.js': `${CART}// Mended.` });
  const resolutions = [{ id, status: 'resolved', evidence: 'The caller pops it' }];
  expect(await shop.record([said('Gift notes vanish')], { resolutions })).toMatchObject({
    fixed: [id],
    opened: [expect.any(String)],
  });
});

const REWORDED = {
  ...LAST_ITEM,
  summary: 'Off-by-one: the final element survives',
  evidence: undefined,
  line: undefined,
};

test.each([
  ['another name for the class', { class: 'correctness' }],
  ['a class that any fault may be given', { class: 'scope' }],
  ['a qualified symbol', { symbol: 'Cart.clear()' }],
  ['no symbol', { symbol: undefined }],
  ['a Windows path', { file: '.\\src\\cart.js' }],
  ["a diff's path", { file: 'b/src/cart.js' }],
  ['a renamed file', { file: 'lib/basket.js' }, { 'src/cart.js': null, 'lib/basket.js': CART }],
  [
    'a function moved to another file',
    { file: 'src/clear.js' },
    { 'src/cart.js': '// Moved.\n', 'src/clear.js': CART },
  ],
  ['a renamed function', { symbol: 'empty' }, { 'src/cart.js': CART.replace('clear', 'empty') }],
])('a finding keeps its id under %s', async (_, change, files = {}) => {
  const shop = project();
  const [id] = (await shop.record([LAST_ITEM])).opened;
  shop.write(files);
  await shop.record([{ ...REWORDED, ...change }]);
  expect(await shop.list()).toMatchObject([{ id, file: Object.keys(files).at(-1) ?? 'src/cart.js' }]);
});

test.each([
  ['another bug on the same line', { summary: 'clear crashes when the cart is null' }],
  ['a trifle on the same line', { summary: 'Gift notes vanish', severity: 'low' }],
  ['another function', { symbol: 'total' }],
  ['another class', { class: 'security' }],
  ['a copy of the file', { file: 'src/copy.js' }],
  ['a symbol that neither file has, in a copy', { file: 'src/copy.js', symbol: 'module' }, { symbol: 'module' }],
  ['the same mistake on another line', { line: 3, evidence: 'cart.updatedAt = Date.now();' }],
])('%s is another finding', async (_, change, first = {}) => {
  const shop = project({ 'src/cart.js': CART, 'src/copy.js': CART });
  await shop.record([{ ...LAST_ITEM, ...first }]);
  await shop.record([{ ...LAST_ITEM, ...change }]);
  expect(await shop.list()).toHaveLength(2);
});

test.each([
  ['The price is not validated', 'The quantity is not validated', 2],
  ['Returns the wrong status for an expired token', 'Returns the wrong status for a revoked token', 2],
  ['清空购物车后最后一件商品仍然保留', '最后一件商品在清空后没有被删除', 1],
  ['Der letzte Artikel bleibt im Warenkorb', 'Im Warenkorb bleibt nach dem Leeren der letzte Artikel übrig', 1],
])('"%s" and "%s" make %i', async (first, second, findings) => {
  const shop = project();
  for (const summary of [first, second]) await shop.record([{ ...LAST_ITEM, summary }]);
  expect(await shop.list()).toHaveLength(findings);
});

test.each([
  ['is taken for a rewording of the one that it displaces', undefined, 2],
  ['is not put under a ruling on that one', 'decision', 3],
])('in a retold report, a grave finding in wholly new words %s', async (_, ruling, findings) => {
  const shop = project();
  const other = { ...LAST_ITEM, line: 3, summary: 'The clock is read twice', evidence: 'cart.updatedAt = Date.now();' };
  const [id] = (await shop.record([LAST_ITEM, other])).opened;
  if (ruling) await shop.dispose(id, ruling);
  await shop.record([{ ...LAST_ITEM, summary: 'Shoppers pay for a product they abandoned' }, other]);
  expect(await shop.list()).toHaveLength(findings);
});

test("a judge's id settles it, and what code measured goes by its key alone", async () => {
  const shop = project();
  const [id] = (await shop.record([LAST_ITEM])).opened;
  const survivor = (key) => ({ ...LAST_ITEM, class: 'test_gap', evidence: undefined, key });
  await shop.record([{ ...LAST_ITEM, id, class: 'scope', summary: 'Unlike before' }, survivor('a'), survivor('b')]);
  await shop.record([survivor('b')]);
  expect((await shop.list()).map(({ severity, sightings }) => [severity, sightings.length])).toEqual([
    ['high', 2],
    ['high', 1],
    ['high', 2],
  ]);
});
