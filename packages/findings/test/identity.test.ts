import { expect, test } from 'vitest';
import { CART, LAST_ITEM, project } from './project.ts';
import { HELD_OUT, TUNED } from './rewordings.ts';

/** Records five reports of every bug, each in other words and with the code a line further down. */
async function findingsAfterFiveReports(corpus) {
  const shop = project({});
  const entries = Object.entries(corpus);
  for (const round of [0, 1, 2, 3, 4]) {
    const bodies = entries.flatMap(([symbol, bugs]) => [
      `function ${symbol}() {`,
      ...new Set(bugs.map(([code]) => code)),
    ]);
    const lines = [...Array(round).fill(''), ...bodies];
    shop.write({ 'a.js': lines.join('\n') });
    const claims = entries.flatMap(([symbol, bugs]) =>
      bugs.map(([code, ...wordings]) => ({
        ...LAST_ITEM,
        file: 'a.js',
        symbol,
        line: lines.indexOf(code) + 1,
        summary: wordings[round],
        evidence: code,
      })),
    );
    await shop.record(round % 2 ? claims.reverse() : claims);
  }
  return (await shop.list()).map(({ sightings }) => sightings.map(({ summary }) => summary));
}

const wordingsOf = (corpus) => Object.values(corpus).flatMap((bugs) => bugs.map(([, ...wordings]) => wordings));

test('five rewordings of one report leave one finding for each bug', async () => {
  expect(await findingsAfterFiveReports(TUNED)).toEqual(wordingsOf(TUNED));
});

test('on rewordings that the matcher was not fitted to, no two bugs become one, and few are split', async () => {
  const [findings, bugs] = [await findingsAfterFiveReports(HELD_OUT), wordingsOf(HELD_OUT)];
  for (const wordings of findings) expect(bugs).toContainEqual(expect.arrayContaining(wordings));
  expect(findings.length).toBeLessThanOrEqual(bugs.length + 1);
});

const REWORDED = {
  ...LAST_ITEM,
  summary: 'Off-by-one: the final element survives',
  evidence: undefined,
  line: undefined,
};

test.each([
  ['another name for the class', { class: 'correctness' }],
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
