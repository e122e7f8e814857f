import { expect, test } from 'vitest';
import {
  builtShop,
  codesOf,
  OLD_TESTS,
  PHASE,
  plannedShop,
  REGRESSION,
  VERIFICATION,
  verification,
  WORK,
} from '../gates/shop.ts';
import { pan, panJson } from '../pan.ts';
import { FLOATS, LEDGER, listed, NULL_CART, REVIEW, record } from './reports.ts';

const dispose = (shop, id, status, options) =>
  panJson(shop.root, ['findings', 'dispose', id, '--as', status, '--reason', 'Goes with the checkout'], options);
const recordVerification = (shop) => panJson(shop.root, ['findings', 'record', VERIFICATION, '--phase', '1']);

test('an omitted finding stays open and blocks the phase, until it is resolved with evidence', async () => {
  const shop = builtShop();
  expect((await record(shop, [NULL_CART, FLOATS])).exitCode).toBe(1);
  const [{ id }] = await listed(shop);

  const silent = await record(shop, []);
  expect(silent).toMatchObject({ exitCode: 1, json: { verdict: 'needs_fixes', unanswered: [{ id }, {}] } });
  expect((await panJson(shop.root, ['phase', 'complete', '1'])).json.reasons).toMatchObject([
    { code: 'finding_open', file: 'src/cart.js', line: 6, message: expect.stringContaining(id) },
  ]);
  expect((await panJson(shop.root, ['brief', 'pan-reviewer', '--phase', '1'])).json.text).toContain(id);

  const resolutions = [{ id, status: 'resolved', evidence: 'Every caller passes an array: src/app.js:3' }];
  shop.write({ 'src/app.js': "import { clear } from './cart.js';\n\nclear([]);\n" }).commit('Pass an array');
  shop.write({ [VERIFICATION]: `${shop.read(VERIFICATION)}\nLooked at again.\n` });
  await recordVerification(shop);
  expect(await record(shop, [], { resolutions })).toMatchObject({
    exitCode: 0,
    json: { verdict: 'pass_with_warnings' },
  });
  expect(await listed(shop)).toMatchObject([
    { id, status: 'fixed', severity: 'high', file: 'src/cart.js', summary: NULL_CART.summary },
    { status: 'open', severity: 'medium' },
  ]);
  expect(await codesOf(shop, 'phase', 'complete', '1', '--commit')).toEqual([]);
  expect(shop.git('ls-files', '.planning')).toContain('.gitattributes');
});

test('a malformed block is refused with its field and line, and records nothing', async () => {
  const shop = plannedShop();
  const { exitCode, json } = await record(shop, [FLOATS, { ...NULL_CART, severity: 'scary' }]);
  expect(exitCode).toBe(2);
  expect(json.error).toMatchObject({ file: REVIEW, message: expect.stringContaining('findings[1].severity') });
  expect(shop.read(REVIEW).split('\n')[json.error.line - 1]).toContain('scary');
  expect(shop.exists(LEDGER)).toBe(false);
});

test('a disposition belongs to people, and deferring makes debt', async () => {
  const shop = plannedShop().write(WORK);
  const [{ id }] = (await record(shop, [NULL_CART])).json.findings;
  expect((await dispose(shop, id, 'deferred', { env: { PAN_UNATTENDED: '1' } })).json.error.code).toBe('person_only');
  expect((await panJson(shop.root, ['findings', 'dispose', id, '--as', 'deferred', '--reason', ' '])).exitCode).toBe(2);
  expect(await listed(shop, '--status', 'open')).toHaveLength(1);

  expect((await dispose(shop, id.slice(0, 6), 'deferred')).exitCode).toBe(0);
  expect((await record(shop, [])).exitCode).toBe(0);
  expect((await pan(shop.root, ['findings', 'debt'])).stdout).toMatch(/1 deferred finding.*Goes with the checkout/s);
  expect((await pan(shop.root, ['findings', 'show', id])).stdout).toMatch(/reported it as high.*marked it deferred/s);
});

test('a finding may quote a line that the change removed', async () => {
  const shop = plannedShop().write(REGRESSION);
  const lost = { ...FLOATS, severity: 'high', evidence: 'It used to be `item.price * item.count`' };
  const invented = { ...NULL_CART, evidence: '`cart.items = null;`' };
  expect((await record(shop, [lost, invented])).json.findings).toMatchObject([
    { severity: 'high' },
    { severity: 'medium', downgraded: { from: 'high', because: expect.stringContaining('not in src/cart.js') } },
  ]);
});

test('a ledger that lost lines refuses, even if the loss is committed, until they are restored', async () => {
  const shop = builtShop();
  await record(shop, [NULL_CART]);
  shop.commit('Review');
  shop.commit('Tidy', { [LEDGER]: null });
  expect((await panJson(shop.root, ['phase', 'gate', '1'])).json.reasons).toMatchObject([
    { code: 'finding_open', file: LEDGER },
  ]);
  expect((await panJson(shop.root, ['findings', 'restore'])).json.restored).toBe(2);
  expect(await listed(shop, '--phase', '1')).toMatchObject([{ status: 'open' }]);
});

test('renaming the folder of a phase does not shed its findings', async () => {
  const shop = plannedShop().write(WORK);
  await record(shop, [NULL_CART]);
  shop.git('mv', PHASE, '.planning/phases/01-empty');
  expect(await listed(shop, '--phase', '1')).toHaveLength(1);
  expect(await listed(shop, '--phase', '2')).toEqual([]);
});

test('two branches that both recorded merge without a conflict, to the same result either way', async () => {
  const shop = plannedShop();
  shop.commit('Build', WORK);
  const [{ id }] = (await record(shop, [NULL_CART])).json.findings;
  shop.commit('Review', { [REVIEW]: null });
  shop.git('switch', '-c', 'theirs');
  await record(shop, [FLOATS, NULL_CART]);
  shop.commit('Review again', { [REVIEW]: null });
  shop.git('switch', '-c', 'ours', 'main');
  await record(shop, [{ ...FLOATS, summary: 'Floating point rounding makes the sum imprecise' }]);
  await dispose(shop, id, 'decision');
  shop.commit('Rule', { [REVIEW]: null });

  const merged = async (into, from) => {
    shop.git('switch', '--detach', into);
    shop.git('merge', '--no-edit', from);
    return { text: shop.read(LEDGER), findings: await listed(shop) };
  };
  const [one, other] = [await merged('ours', 'theirs'), await merged('theirs', 'ours')];
  expect(one.text).not.toBe(other.text);
  expect(one.findings).toEqual(other.findings);
  expect(one.findings).toMatchObject([{ id, status: 'decision' }, { status: 'open' }]);
});

test('a failing test records a passed verification as gaps_found, and a person can still accept the change', async () => {
  const oldTests = plannedShop().read(OLD_TESTS).replace('count: 3 }]), 6', 'count: 3 }]), 2');
  const shop = builtShop({ work: { ...REGRESSION, [OLD_TESTS]: oldTests } });
  const { exitCode, json } = await recordVerification(shop);
  expect([exitCode, json.verdict]).toEqual([1, 'gaps_found']);
  expect(JSON.parse(shop.read(LEDGER).trim().split('\n').at(-1))).toMatchObject({
    status: 'gaps_found',
    lowered: { from: 'passed', by: expect.arrayContaining(['behaviour_changed']) },
  });
  expect(await codesOf(shop, 'phase', 'gate', '1', '--accept', OLD_TESTS)).toEqual([]);
});

test("passing facts never raise a verifier's word, and its gaps close only on its evidence", async () => {
  const gaps = 'gaps:\n  - { truth: Clearing says so, reason: No message }\n  - { truth: Clearing is logged }';
  const shop = builtShop({ report: verification('status: passed\ntest_gate: failed') });
  expect((await recordVerification(shop)).json.verdict).toBe('gaps_found');
  shop.write({ [VERIFICATION]: verification(`status: gaps_found\n${gaps}`) });
  expect(await recordVerification(shop)).toMatchObject({ exitCode: 1, json: { verdict: 'gaps_found' } });

  shop.write({ [VERIFICATION]: `${verification()}\n| Clearing says so | verified | src/cart.js:6 |\n` });
  expect(await recordVerification(shop)).toMatchObject({ exitCode: 0, json: { verdict: 'passed' } });
  expect((await listed(shop)).map(({ status }) => status)).toEqual(['fixed', 'open']);
});

test('only a test that fails on the change and passes on its parent confirms a finding', async () => {
  const broken = `${plannedShop().read(OLD_TESTS)}\ntest('never held', () => assert.equal(total([]), 1));\n`;
  const shop = builtShop({ work: { ...REGRESSION, [OLD_TESTS]: broken } });
  const vague = { ...FLOATS, severity: 'high', summary: 'The count is forgotten' };
  const [{ id }] = (await record(shop, [vague])).json.findings;
  const prove = (name) => panJson(shop.root, ['findings', 'prove', id, '--test', `${OLD_TESTS}::${name}`]);

  expect(await prove('sums prices')).toMatchObject({ exitCode: 1, json: { proof: 'suspected' } });
  expect(await prove('never held')).toMatchObject({
    exitCode: 1,
    json: { outcome: expect.stringContaining('parent') },
  });
  expect((await prove('no such test')).json.error.code).toBe('unknown_test');
  expect(await listed(shop)).toMatchObject([{ proof: 'suspected', severity: 'medium' }]);
  expect(await prove('counts units')).toMatchObject({ exitCode: 0, json: { proof: 'confirmed' } });
  expect(await listed(shop)).toMatchObject([{ status: 'open', proof: 'confirmed', severity: 'high' }]);
});
