import { appendFileSync, readFileSync } from 'node:fs';
import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { billsBy, CostLedger, checkCap, formatBill, listPrices, startOfDay } from '../src/index.ts';

const tokens = (input, rest) => ({ input, output: 0, cache_read: 0, cache_write: 0, ...rest });
// A hundred thousand tokens of input to this model cost 20 cents.
const used = (fields) => ({
  ...{ session: 's', at: '2027-01-02T12:00:00.000Z', agent: 'main', model: 'gpt-6-sol', requests: 1 },
  tokens: tokens(100_000),
  ...fields,
});
const open = (rates, folder = createFolder()) =>
  CostLedger.of({ dir: folder.root, config: () => ({ raw: { cost: { rates } } }) });
const costs = async (ledger, by) => billsBy(by, await ledger.rows()).map(({ name, usd }) => [name, usd]);

test('a session counts once, as its fullest booking has it, and keeps its labels', async () => {
  const ledger = open();
  const usage = [used(), used({ agent: 'pan-executor' })];
  await ledger.book('codex', usage.slice(0, 1));
  await Promise.all([1, 2, 3].map(() => ledger.book('codex', usage, { run: 'r', phase: '03' })));
  const text = readFileSync(ledger.file, 'utf8');
  await ledger.book('codex', usage);
  await ledger.book('codex', usage.slice(1), { phase: '4' });
  expect(readFileSync(ledger.file, 'utf8')).toBe(text);
  expect(await ledger.total({ run: 'r', phase: '3' })).toMatchObject({ usd: 0.4, requests: 2 });
  expect(await costs(ledger, 'phase')).toEqual([['3', 0.4]]);
});

test('a session that runs past midnight is split between its days', async () => {
  const ledger = open();
  const midnight = startOfDay();
  await ledger.book('codex', [used({ at: new Date(Date.parse(midnight) - 1).toJSON() }), used({ at: midnight })]);
  expect([(await ledger.total({ since: midnight })).usd, (await ledger.total({ until: midnight })).usd]).toEqual([
    0.2, 0.2,
  ]);
});

test('each kind of token has its own price, and only a single long prompt the surcharge', () => {
  const price = (model, fields) => open().price([used({ model, ...fields })]).usd;
  const mixed = { input: 1e3, output: 1e4, cache_read: 1e5, cache_write: 1e4 };
  expect(price('claude-opus-5', { tokens: mixed })).toBeCloseTo(0.005 + 0.25 + 0.05 + 0.0625, 9);
  expect(price('claude-opus-5', { tokens: mixed, hourWrites: 1e4 })).toBeCloseTo(0.005 + 0.25 + 0.05 + 0.1, 9);
  expect(price('gpt-6-sol', { tokens: tokens(300_000, { output: 1e4 }) })).toBe(1.35);
  expect(open().price([used(), used(), used()]).usd).toBe(0.6);
});

test.each([
  ['anthropic/claude-opus-4.7', 5],
  ['claude-haiku-4-5-20251001', 1],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 3],
  ['claude-sonnet-4-5@20250929', 3],
  ['claude-opus-5-6[1m]', 4],
  ['GPT-5.4-2026-03-05', 2.5],
  ['haiku', 0.1],
  ['gpt-5.4-pro', undefined],
  ['claude-opus-9', undefined],
  ['constructor', undefined],
])('input to %s costs %s', (model, input) => {
  expect(listPrices.of(model)?.input).toBe(input);
});

test('an unknown model is unpriced and passes no cap, until the user gives it a price', async () => {
  const folder = createFolder();
  const bill = await open({}, folder).book('codex', [used(), used({ model: 'mystery' })]);
  expect(formatBill(bill)).toBe('$0.20 + unpriced');
  expect(checkCap(bill, 1000)).toMatchObject({ code: 'unpriced', fix: expect.stringContaining('"mystery"') });

  const priced = await open({ mystery: { input: 10, output: 0 } }, folder).total();
  expect([checkCap(priced, 1.21), checkCap(priced, 1.2)?.code]).toEqual([undefined, 'budget_usd']);
});

test("the user's price comes before the host's, and the host's before the list", () => {
  const usage = [used({ usd: 7 })];
  expect([open().price(usage).usd, open({ 'gpt-6-sol': { input: 0, output: 0 } }).price(usage).usd]).toEqual([7, 0]);
});

test.each([
  [{ input: '3', output: 1 }, '"input"'],
  [{ input: 3 }, '"output"'],
  [{ input: 3, output: 1, cache_read: -1 }, '"cache_read"'],
  [{ input: 3, output: 1, cached: 1 }, 'unknown key "cached"'],
  [null, '"input"'],
])('the rate %j is refused', (rate, cause) => {
  expect(() => open({ mine: rate })).toThrow(cause);
});

test('damaged lines are counted, and cost nothing else', async () => {
  const ledger = open();
  await ledger.book('codex', [used()]);
  const negative = readFileSync(ledger.file, 'utf8').replace('"usd":0.2', '"usd":-9');
  appendFileSync(ledger.file, `${negative}null\n{"host":"co`);
  await ledger.book('codex', [used({ session: 't' })]);
  expect([(await ledger.total()).usd, await ledger.damagedLines()]).toEqual([0.4, 3]);
});

test('clearing keeps a backup, stays out of git, and holds until everything is read again', async () => {
  const repo = createRepo({ 'metrics/tokens.jsonl': '{}\n' });
  const ledger = open({}, repo);
  const read = async () => [used({ at: '2020-01-01T00:00:00.000Z' })];
  expect([await ledger.catchUp('codex', read), await ledger.catchUp('codex', read)]).toEqual([1, 0]);
  const backup = await ledger.clear();
  await ledger.catchUp('codex', read);
  expect([(await ledger.total()).usd, (await new CostLedger(backup).total()).usd]).toEqual([0, 0.2]);
  await ledger.catchUp('codex', read, { all: true });
  expect((await ledger.total()).usd).toBe(0.2);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a forecast needs five complete phases whose every model has a price', async () => {
  const ledger = open();
  const book = (phase, fields) =>
    ledger.book('codex', [used({ session: phase, ...fields })], { phase, step: 'execute' });
  for (const phase of ['1', '2', '3', '4']) await book(phase, { usd: Number(phase) });
  await book('5', { model: 'mystery' });
  await book('6', { usd: 10 });
  const complete = { 1: 1, 2: 2, 3: 3, 4: 4, 5: 1 };
  expect(await ledger.forecast({ per: 'phase', complete })).toMatchObject({ ok: false, samples: 4 });

  complete['06'] = 2;
  expect(await ledger.forecast({ per: 'phase', complete })).toEqual({ ok: true, samples: 5, p10: 1, p50: 3, p90: 10 });
  expect(await ledger.forecast({ per: 'plan', complete })).toMatchObject({ p50: 1, p90: 5 });
  expect(await ledger.forecast({ per: 'unit', step: 'plan' })).toMatchObject({ ok: false, samples: 0 });
});

test('with more samples, a forecast lies between them', async () => {
  const ledger = open();
  await ledger.book(
    'codex',
    Array.from({ length: 14 }, (_, n) => used({ session: `s${n}`, usd: 14 - n })),
  );
  expect(await ledger.forecast({ per: 'unit' })).toMatchObject({ p10: 1.5, p50: 7.5, p90: 13.5 });
});
