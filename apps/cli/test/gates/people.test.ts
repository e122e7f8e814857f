import { expect, test } from 'vitest';
import { pan, panJson } from '../pan.ts';
import { builtShop, bytesOf, CODE, codesOf, OLD_TESTS, REGRESSION, VERIFICATION, verification, WORK } from './shop.ts';

const ledgerOf = (shop) =>
  shop
    .read('.planning/findings.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('--force needs a reason, and records it with what it overruled', async () => {
  const shop = builtShop({ report: null });
  const before = bytesOf(shop);
  for (const flags of [['--force'], ['--force', '--reason', ' ']]) {
    expect((await pan(shop.root, ['phase', 'complete', '1', ...flags])).exitCode).toBe(2);
  }
  expect(bytesOf(shop)).toEqual(before);

  const { exitCode, stdout } = await pan(shop.root, [
    'phase',
    'complete',
    '1',
    '--force',
    '--reason',
    'Checked "by hand"\n$&',
  ]);
  expect(exitCode).toBe(0);
  expect(stdout).toContain('complete by force');
  expect(ledgerOf(shop)[0]).toMatchObject({
    type: 'override',
    reason: 'Checked "by hand"\n$&',
    refused: [expect.stringContaining('verification_missing')],
  });
});

test('an approval lifts human_needed, until the code changes', async () => {
  const report = verification('status: human_needed');
  const shop = builtShop({ report });
  await pan(shop.root, ['phase', 'approve', '1']);
  shop.commit('Approve');
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual([]);
  shop.commit('More', { 'src/cart.js': `// Later.\n${WORK['src/cart.js']}`, [VERIFICATION]: `${report}Again.\n` });
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['approval_missing']);
});

test('an approval lifts a truth that names no test, and never a gap or a failing test', async () => {
  const older = { must_haves: { truths: ['Clearing empties the cart'] } };
  const shop = builtShop({ fields: older });
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['requirement_untested']);
  await pan(shop.root, ['phase', 'approve', '1']);
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual([]);

  const broken = builtShop({ work: REGRESSION, report: verification('status: gaps_found') });
  await pan(broken.root, ['phase', 'approve', '1']);
  expect(await codesOf(broken, 'phase', 'gate', '1')).toEqual(['tests_failed', 'verification_failed']);
});

test('--accept lifts the named test and is recorded', async () => {
  const shop = builtShop({ work: { ...REGRESSION, [OLD_TESTS]: CODE[OLD_TESTS].replace('), 6)', '), 2)') } });
  expect(await codesOf(shop, 'phase', 'complete', '1', '--accept', `${OLD_TESTS}::sums prices`)).toContain(
    'behaviour_changed',
  );
  expect(await codesOf(shop, 'phase', 'complete', '1', '--accept', `${OLD_TESTS}::counts units`)).toEqual([]);
  expect(ledgerOf(shop)[0]).toMatchObject({ type: 'acceptance', accept: [`${OLD_TESTS}::counts units`] });
});

test('an --accept that names no file says so', async () => {
  const { json } = await panJson(builtShop().root, ['verify', 'stubs', '1', '--accept', 'tset/cart.test.js']);
  expect(json.warnings).toMatchObject([{ code: 'accept_unmatched' }]);
});

test('completing a phase twice changes nothing more', async () => {
  const shop = builtShop();
  await pan(shop.root, ['phase', 'complete', '1']);
  const before = bytesOf(shop);
  expect((await pan(shop.root, ['phase', 'complete', '1'])).exitCode).toBe(0);
  expect(bytesOf(shop)).toEqual(before);
});

test.each([['phase approve 1'], ['phase complete 1 --force --reason mine'], ['check --accept test']])(
  'an unattended agent may not run %s',
  async (line) => {
    const { exitCode, json } = await panJson(builtShop().root, line.split(' '), { env: { PAN_UNATTENDED: '1' } });
    expect({ exitCode, code: json.error.code }).toEqual({ exitCode: 2, code: 'person_only' });
  },
);
