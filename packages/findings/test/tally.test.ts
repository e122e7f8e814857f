import { expect, test } from 'vitest';
import { codeIn, tally } from '../src/index.ts';
import { LAST_ITEM, project, style } from './project.ts';

const REWORDED = { ...LAST_ITEM, severity: 'low', summary: 'Off by one: the final element survives' };
const HOLE = { ...LAST_ITEM, class: 'security', summary: 'Any user can clear any cart' };

async function count(shop, ...passes) {
  const examined = passes.map(async ({ saw = [], ...rest }) => ({
    findings: await shop.examined(saw),
    resolutions: [],
    declined: [],
    ...rest,
  }));
  return tally(await Promise.all(examined), await shop.list(), codeIn(shop.root));
}

test('what two passes saw is kept, in whatever words; one pass cannot vote twice', async () => {
  const lone = style('Magic number');
  expect(await count(project(), { saw: [REWORDED] }, { saw: [lone, lone] }, { saw: [LAST_ITEM] })).toMatchObject({
    findings: [{ severity: 'high', referred: undefined }],
    outvoted: [lone],
  });
});

test('a vote that fits two open findings reaches both', async () => {
  const shop = project();
  const said = (summary) => ({ ...LAST_ITEM, summary });
  await shop.record([said('Gift notes vanish'), said('Vouchers pile up')]);
  const { findings } = await count(shop, { saw: [said('Shoppers will complain')] });
  await shop.record(findings);
  expect((await shop.list()).map(({ also }) => also)).toEqual([['Shoppers will complain'], ['Shoppers will complain']]);
});

test('a security finding that one pass saw is referred, and with two passes nothing is outvoted', async () => {
  expect((await count(project(), {}, { saw: [HOLE] }, {})).findings).toMatchObject([
    { severity: 'high', referred: 'Only one pass saw it.' },
  ]);
  expect((await count(project(), { saw: [LAST_ITEM] }, {})).findings).toHaveLength(1);
});

test('where a lane disagrees, either way, the finding is referred', async () => {
  const [own, shared] = [style('Magic number'), style('Dead import')];
  const { findings } = await count(
    project(),
    { saw: [LAST_ITEM] },
    { saw: [REWORDED, shared] },
    {},
    { saw: [own, shared], lane: 'codex' },
  );
  expect(findings.map(({ referred }) => referred)).toEqual(['codex did not see it.', undefined, 'Only codex saw it.']);
});

test('a finding closes when two passes resolve it and none still sees it', async () => {
  const shop = project();
  const [id] = (await shop.record([LAST_ITEM])).opened;
  const says = (status) => ({ resolutions: [{ id, status, evidence: 'Line 2' }] });
  const outcome = async (...passes) => (await count(shop, ...passes)).resolutions.map(({ status }) => status);
  expect(await outcome(says('resolved'), says('resolved'), {})).toEqual(['resolved']);
  expect(await outcome(says('resolved'), {}, {})).toEqual(['cannot_tell']);
  expect(await outcome(says('resolved'), says('resolved'), says('still_present'))).toEqual(['still_present']);
  expect(await outcome(says('resolved'), says('resolved'), { saw: [REWORDED] })).toEqual([]);
});

const said = (summary, rest = {}) => ({ ...LAST_ITEM, summary, ...rest });
const EXAMPLE = said('clear([1,2]) returns [2] rather than []');
const NULL_CART = said('Throws a TypeError when cart is null');
const CLOCK = said('The clock is read twice', { line: 3, evidence: '`cart.updatedAt = Date.now()`' });

test.each([
  ['words with nothing in common', EXAMPLE],
  ['another class', said('It no longer does what it did before', { class: 'scope' })],
  ['another class and severity', said('Shoppers pay for it later', { class: 'performance', severity: 'low' })],
  ['a line and no quote', said('Shoppers pay for it later', { severity: 'medium', evidence: undefined })],
  ['a quote and no symbol', { ...EXAMPLE, symbol: undefined, line: undefined }],
  ['a quote and another symbol', { ...EXAMPLE, symbol: 'items' }],
  ['the next line and an input', { ...EXAMPLE, line: 1, evidence: 'clear([1, 2]) gives [2]' }],
  ['the symbol alone', { ...EXAMPLE, line: undefined, evidence: 'clear([1, 2]) gives [2]' }],
])('two passes that cite one place agree, despite %s', async (_, other) => {
  expect(await count(project(), { saw: [LAST_ITEM] }, {}, { saw: [other] })).toMatchObject({
    findings: [{ severity: 'high', summary: LAST_ITEM.summary, also: [other.summary], referred: undefined }],
    outvoted: [],
  });
});

test('passes that name different failures on one line keep both, for a second opinion', async () => {
  expect(await count(project(), { saw: [LAST_ITEM] }, { saw: [NULL_CART] }, { saw: [REWORDED] })).toMatchObject({
    findings: [
      { summary: LAST_ITEM.summary, referred: undefined },
      { summary: NULL_CART.summary, severity: 'high', referred: expect.stringContaining('same place') },
    ],
  });
});

test('a pass that reports two faults on a line shows that they are two', async () => {
  const both = { saw: [NULL_CART, LAST_ITEM] };
  expect(await count(project(), both, { saw: [REWORDED] }, {})).toMatchObject({
    findings: [{ summary: LAST_ITEM.summary }],
    outvoted: [NULL_CART],
  });
  // Which of the two the second pass means is a guess, and a guess drops neither.
  expect((await count(project(), both, { saw: [EXAMPLE] }, {})).findings).toHaveLength(2);
});

test('a high finding at a place that no other pass cites is outvoted', async () => {
  expect(await count(project(), { saw: [LAST_ITEM] }, { saw: [CLOCK] }, { saw: [REWORDED] })).toMatchObject({
    findings: [{ summary: LAST_ITEM.summary }],
    outvoted: [CLOCK],
  });
});

test('a vote for security keeps its class', async () => {
  const hole = said('An attacker gains from this', { class: 'security', severity: 'medium' });
  expect((await count(project(), { saw: [EXAMPLE] }, { saw: [hole] }, {})).findings).toMatchObject([
    { class: 'security', severity: 'high' },
  ]);
});

test('a ruling on one fault does not cover what another pass may mean by the same line', async () => {
  const shop = project();
  await shop.dispose((await shop.record([LAST_ITEM])).opened[0], 'deferred');
  const { findings } = await count(shop, { saw: [LAST_ITEM] }, { saw: [said('Gift notes are wiped too')] }, {});
  expect((await shop.record([], { findings })).verdict).toBe('needs_fixes');
});
