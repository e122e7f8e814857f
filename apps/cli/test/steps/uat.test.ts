import { expect, test } from 'vitest';
import { builtShop, codesOf, PHASE, plan, plannedShop, VERIFICATION } from '../gates/shop.ts';
import { pan, panJson } from '../pan.ts';
import { ask, codes } from './forms.ts';

const SAID = 'it says "1 item" | still\n## after clearing';
const next = async (shop) => (await ask(shop, 'next')).command;

function findCause(shop, session) {
  const file = `.planning/debug/${session}.md`;
  shop.write({ [file]: shop.read(file).replace('root_cause:', 'root_cause: The badge is cached') });
}

test('an issue goes from the person through diagnosis and a plan, and back to the person', async () => {
  const shop = builtShop();
  expect((await ask(shop, 'uat start 1')).current).toMatchObject({ number: 1, name: 'Clearing empties the cart' });
  expect((await ask(shop, 'uat record 1 1 --result issue')).exitCode).toBe(2);
  expect(await ask(shop, 'uat record 1 1 --result issue --said', SAID)).toMatchObject({
    current: null,
    gaps: [{ reported: SAID, stage: 'reported' }],
  });
  expect(await next(shop)).toBe('/pan:verify-phase 1 --uat');
  expect(await codesOf(shop, 'phase', 'gate', '1')).toEqual(['verification_failed']);

  const [{ session }] = (await ask(shop, 'uat diagnose 1')).gaps;
  expect((await ask(shop, 'uat diagnose 1')).gaps).toMatchObject([{ session }]);
  expect((await ask(shop, 'brief pan-debugger --about', session)).text).toMatch(/find_root_cause_only.*1 item/s);
  findCause(shop, session);
  expect(await next(shop)).toBe('/pan:plan-phase 1 --gaps');
  expect((await ask(shop, 'brief pan-planner --phase 1')).text).toContain('Root cause: The badge is cached');
  expect(codes(await ask(shop, 'verify document plan --phase 1'))).toEqual(['gap_unplanned']);
  expect((await ask(shop, 'template plan --phase 1')).text).toContain(`gap_closure: true\ncloses: ["${session}"]\n`);

  shop.write({ [`${PHASE}/01-02-plan.md`]: plan({ gap_closure: true, closes: [session] }) });
  expect(await next(shop)).toBe('/pan:exec-phase 1');
  shop.write({ [`${PHASE}/01-02-summary.md`]: '# Built\n' });
  expect(await next(shop)).toBe('/pan:verify-phase 1 --uat');
  expect((await ask(shop, `findings record ${VERIFICATION} --phase 1`)).verdict).toBe('passed');
  expect((await ask(shop, 'uat start 1')).current.number).toBe(1);
  expect((await pan(shop.root, 'uat record 1 1 --result pass'.split(' '))).stdout).toMatch(
    /^1 of 1 test passed, with 0 issues.*Next: pan phase complete 1 --commit$/s,
  );
  expect(shop.read(`.planning/debug/resolved/${session}.md`)).toContain('status: resolved');
});

test('an issue that is reported again gets a fresh diagnosis', async () => {
  const shop = builtShop();
  await ask(shop, 'uat start 1');
  const sessions = [];
  for (const said of ['Broken', 'Still broken']) {
    await ask(shop, 'uat record 1 1 --result issue --said', said);
    const [{ session, stage }] = (await ask(shop, 'uat diagnose 1')).gaps;
    expect(stage).toBe('reported');
    findCause(shop, session);
    sessions.push(session);
  }
  expect(new Set(sessions).size).toBe(2);
});

test('the issues of a complete phase move to a phase of their own', async () => {
  const shop = builtShop();
  expect((await ask(shop, 'phase complete 1')).completed).toBe(true);
  await ask(shop, 'uat start 1');
  await ask(shop, 'uat record 1 1 --result issue --said', SAID);
  const { phase, gaps } = await ask(shop, 'uat diagnose 1');
  expect({ phase, gaps }).toMatchObject({ phase: '1.1', gaps: [{ reported: SAID }] });
  expect(await ask(shop, 'uat diagnose 1')).toMatchObject({ gaps: [], tests: [{ result: 'issue', moved_to: '1.1' }] });
  expect((await pan(shop.root, ['retro'])).stdout).toMatch(/0% at the first try.*Phase 1: a person found an issue/s);
  findCause(shop, gaps[0].session);
  expect(await next(shop)).toBe('/pan:plan-phase 1.1 --gaps');
});

test('a file saved with CRLF and a byte order mark is read and edited as it is', async () => {
  const shop = builtShop();
  const { file } = await ask(shop, 'uat start 1');
  shop.write({ [file]: `\uFEFF${shop.read(file).replaceAll('\n', '\r\n')}` });
  expect((await ask(shop, 'uat record 1 1 --result issue --said', SAID)).gaps).toMatchObject([{ reported: SAID }]);
  expect(shop.read(file)).toMatch(/^\uFEFF---\r\nstatus: complete\r\n/);
  expect(shop.read(file)).not.toMatch(/[^\r]\n/);
});

test('it needs something built, and a person', async () => {
  const shop = plannedShop();
  expect((await ask(shop, 'uat start 1')).error.code).toBe('nothing_built');
  for (const line of ['uat start 1', 'uat record 1 1 --result pass']) {
    const { json } = await panJson(shop.root, line.split(' '), { env: { PAN_UNATTENDED: '1' } });
    expect(json.error.code).toBe('person_only');
  }
});
