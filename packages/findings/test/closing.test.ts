import { expect, test } from 'vitest';
import { codeIn, findingNamed, suppressionsOf } from '../src/index.ts';
import { CART, LAST_ITEM, project, style } from './project.ts';

const resolved = (id) => ({ id, status: 'resolved', evidence: 'Line 2 is now `cart.items.length = 0`' });
const MENDED = { 'src/cart.js': CART.replace(/splice.*/, 'length = 0;') };

async function withOpen(claim = LAST_ITEM) {
  const shop = project();
  return { shop, id: (await shop.record([claim])).opened[0] };
}

test.each([
  ['silence', () => [[]]],
  ['cannot_tell', (id) => [[], { resolutions: [{ id, status: 'cannot_tell' }] }]],
  ['a dispute', (id) => [[], { resolutions: [{ id, status: 'disputed', evidence: 'It is fine' }] }]],
  ['blank evidence', (id) => [[], { resolutions: [{ ...resolved(id), evidence: ' ' }] }]],
  ['a report of it as low', () => [[{ ...LAST_ITEM, severity: 'low' }]]],
  [
    'resolving it while reporting it as low',
    (id) => [[{ ...LAST_ITEM, severity: 'low' }], { resolutions: [resolved(id)] }],
  ],
  ['two answers that disagree', (id) => [[], { resolutions: [{ id, status: 'still_present' }, resolved(id)] }]],
  ["the meta-reviewer's word", (id) => [[], { agent: 'pan-meta-reviewer', resolutions: [resolved(id)] }]],
])('a high finding survives %s, and lowers the verdict', async (_, submission) => {
  const { shop, id } = await withOpen();
  expect((await shop.record(...submission(id))).verdict).toBe('needs_fixes');
  expect(await shop.list()).toMatchObject([{ id, status: 'open', severity: 'high' }]);
});

test('evidence closes a finding, and a report of it opens it again, as grave as it was', async () => {
  const { shop, id } = await withOpen();
  shop.write(MENDED);
  expect(await shop.record([], { resolutions: [resolved(id)] })).toMatchObject({ verdict: 'pass', fixed: [id] });
  expect((await shop.record([{ ...LAST_ITEM, severity: 'low' }])).opened).toEqual([id]);
  expect(await shop.list()).toMatchObject([{ id, status: 'open', severity: 'high' }]);
});

test('quoting the lines of a mended fault does not block again', async () => {
  const { shop, id } = await withOpen();
  shop.write(MENDED);
  await shop.record([], { resolutions: [resolved(id)] });
  await shop.record([LAST_ITEM]);
  expect(await shop.list()).toMatchObject([{ id, status: 'open', severity: 'medium' }]);
});

test('an answer on an unknown id refuses the whole report', async () => {
  const shop = project();
  await expect(shop.record([LAST_ITEM], { resolutions: [resolved('f-0')] })).rejects.toThrow('resolutions[0].id');
  expect(await shop.list()).toEqual([]);
});

test('a dismissed finding stays quiet, and returns when its file changes', async () => {
  const { shop, id } = await withOpen(style('The name updatedAt is misleading'));
  await shop.dispose(id);
  shop.write({ 'src/cart.js': CART.replaceAll('\n', '\r\n') });
  expect(await shop.record([style('Misleading name: updatedAt')])).toMatchObject({ verdict: 'pass', opened: [] });
  shop.write(MENDED);
  expect((await shop.record([style('Misleading name: updatedAt')])).opened).toEqual([id]);
});

test.each(['logic', 'security', 'sql_injection'])(
  'a dismissed %s finding is never suppressed; a decision stands',
  async (name) => {
    const claim = { ...LAST_ITEM, class: name };
    const { shop, id } = await withOpen(claim);
    await shop.dispose(id);
    expect(suppressionsOf(await shop.list(), codeIn(shop.root))).toEqual([]);
    expect((await shop.record([claim])).opened).toEqual([id]);
    await shop.dispose(id, 'decision');
    expect((await shop.record([claim])).opened).toEqual([]);
    expect((await shop.record([{ ...claim, severity: 'critical' }])).opened).toEqual([id]);
  },
);

test('two dismissals suppress their class in their file, until it changes', async () => {
  const shop = project({ 'src/cart.js': CART, 'src/other.js': CART });
  const rules = async () => suppressionsOf(await shop.list(), codeIn(shop.root)).map(({ status }) => status);
  const { opened } = await shop.record([style('Magic number'), style('No semicolons')]);
  await shop.dispose(opened[0]);
  expect(await rules()).toEqual(['candidate']);
  await shop.dispose(opened[1]);
  expect(await rules()).toEqual(['active']);

  const quiet = style('Long function');
  const loud = [
    style('Long function', { file: 'src/other.js' }),
    { ...LAST_ITEM, class: 'style' },
    { ...quiet, class: 'performance' },
  ];
  expect((await shop.record([quiet, ...loud])).findings.map(({ status }) => status)).toEqual([
    'dismissed',
    'open',
    'open',
    'open',
  ]);
  shop.write(MENDED);
  expect(await rules()).toEqual(['retired']);
  expect((await shop.record([quiet])).opened).toHaveLength(1);
});

test.each([
  'cart.items.splice(0, cart.items.length - 1);',
  'The count is short: cart.items.splice(0, cart.items.length - 1); keeps one',
  'See `cart.items.length-1`, which should be `cart.items.length + 0`',
  'Line 2 has "splice(0, cart.items.length - 1)"',
  '```js\n2:   cart.items.splice(0,\n       cart.items.length - 1)\n```',
  'src/cart.js:2: cart.items.splice(0, ...',
  '`cart.items.splice(... - 1)`',
  '`...splice(0, …length - 1)`',
  '`items.reduce(... + item.price)`',
  '```js\nfunction clear(cart) {\n  // ...\n  cart.updatedAt = /* ... */;\n```',
  'clear({ items: [1, 2] }) leaves [2]',
  'With an empty array it throws a TypeError',
  'total([]) => 0 expected',
  'GET /cart?id=7 responds with the cart of another buyer',
])('a high finding stands on: %s', async (evidence) => {
  expect(await project().examined([{ ...LAST_ITEM, evidence }])).toMatchObject([{ severity: 'high' }]);
});

test('a quotation stands although YAML turned its escape into a line break', async () => {
  const shop = project({ 'src/cart.js': "const rows = text.split('\\n');" });
  expect(await shop.examined([{ ...LAST_ITEM, evidence: 'text.split("\n")' }])).toMatchObject([{ severity: 'high' }]);
});

test.each([
  [{ evidence: undefined }, 'no evidence'],
  [{ evidence: 'I read it, and it returns the wrong thing on line 2' }, 'neither'],
  [{ evidence: 'See `clear()` and `cart`' }, 'not in'],
  [{ evidence: '`cart.items = null;` throws later' }, 'not in'],
  [{ evidence: 'return cart.slice(0, -1); // leaves 1' }, 'not in'],
  [{ evidence: '`eval(cart.items)` fails on bad input' }, 'not in'],
  [{ evidence: '`cart.items.splice(0, 1)` leaves the rest' }, 'not in'],
  [{ evidence: '`...(... + ...)`' }, 'not in'],
  [{ evidence: '`return ... (...);`' }, 'not in'],
  [{ evidence: '`cart.items.splice( ... eval(code) ... )`' }, 'not in'],
  [{ evidence: '`item.price ... cart.items`' }, 'not in'],
  [{ file: 'src/ghost.js' }, 'no file'],
  [{ file: '../outside.js' }, 'no file'],
])('a high finding is downgraded on the record for %j', async (change, why) => {
  const shop = project();
  await shop.record([{ ...LAST_ITEM, ...change }]);
  expect(await shop.list()).toMatchObject([
    { severity: 'medium', downgraded: { from: 'high', because: expect.stringContaining(why) } },
  ]);
});

test.each([
  ['line 2 now has `return [];`', false],
  ['It calls `cart.reset(true)` now', false],
  ['`cart.items.length = 0`, and then `cart.total = 0;`', false],
  ['`cart.items.length = 0` replaces `cart.items.splice(0, cart.items.length - 1);`', true],
  ['It no longer has `return rest;`', true],
  ['`clear({ items: [1] })` now gives `[]`, and `npm test -- cart.test.js` passes', true],
  ['Line 2 has `cart.items... = 0`', true],
  ['The array is emptied outright', true],
])('after a change, "%s" closes a finding: %s', async (evidence, closes) => {
  const { shop, id } = await withOpen();
  shop.write(MENDED);
  await shop.record([], { resolutions: [{ id, status: 'resolved', evidence }] });
  expect(await shop.list()).toMatchObject([
    closes ? { status: 'fixed' } : { status: 'open', answer: { unproven: expect.stringContaining('is not in') } },
  ]);
});

test('any start of an id names a finding, if it is the only one', () => {
  const findings = [{ id: 'f-7c2aa643' }, { id: 'f-7d000000' }];
  expect(findingNamed(findings, 'f-7c')).toBe(findings[0]);
  expect(() => findingNamed(findings, '7')).toThrow('f-7c2aa643, f-7d000000');
  expect(() => findingNamed(findings.slice(1), 'f-')).toThrow('No finding');
});
