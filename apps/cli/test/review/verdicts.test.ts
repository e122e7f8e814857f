import { expect, test } from 'vitest';
import { builtShop, PHASE } from '../gates/shop.ts';
import { pan, panJson } from '../pan.ts';
import { FLOATS, listed, NULL_CART, OPEN_DOOR, REVIEW, record, report } from './reports.ts';

const resolving = (id, evidence) => ({ resolutions: [{ id, status: 'resolved', evidence }] });

function tally(shop, ...reports) {
  const files = reports.map((_, at) => `.planning/reviews/${at}.md`);
  shop.write(Object.fromEntries(files.map((file, at) => [file, reports[at]])));
  return pan(shop.root, ['review', 'tally', ...files, '--phase', '1']);
}

test('a high finding is not resolved until something changes, in whatever file', async () => {
  const shop = builtShop();
  const [id] = (await record(shop, [NULL_CART])).json.opened;
  shop.commit('Review');
  expect((await record(shop, [], resolving(id, 'The caller guards it in src/cart.js'))).exitCode).toBe(1);
  expect((await pan(shop.root, ['findings', 'record', REVIEW, '--phase', '1'])).stdout).toContain(
    'Nothing has changed since it was reported',
  );
  shop.write({ 'src/app.js': 'clear(cart ?? []);\n' });
  expect((await record(shop, [], resolving(id, 'The caller now has `clear(cart || [])`'))).exitCode).toBe(1);
  expect((await record(shop, [], resolving(id, 'The caller now has `clear(cart ?? [])`'))).json.fixed).toEqual([id]);
});

test('a finding on the plans is resolved by a change to any of them', async () => {
  const shop = builtShop();
  const gap = { ...NULL_CART, file: undefined, evidence: 'No task covers it: clear(null) throws' };
  const [id] = (await record(shop, [gap], { agent: 'pan-plan-checker' })).json.opened;
  const answer = () => record(shop, [], { agent: 'pan-plan-checker', ...resolving(id, 'A task has `cart ?? []`') });
  expect((await answer()).exitCode).toBe(1);
  shop.write({ [`${PHASE}/01-02-plan.md`]: 'Use `cart ?? []`.\n' });
  expect((await answer()).json.fixed).toEqual([id]);
});

test('a false resolution is no vote', async () => {
  const shop = builtShop();
  const [id] = (await record(shop, [NULL_CART])).json.opened;
  shop.write({ 'src/app.js': 'clear([]);\n' });
  const says = (evidence) => report([], resolving(id, evidence));
  const { stdout } = await tally(shop, says('The caller guards it'), says('It now has `return [];`'), report([]));
  expect(stdout).toMatch(/is not in.*needs_fixes/s);
});

test('a referred finding gets one second opinion, and is debt until a person rules', async () => {
  const shop = builtShop();
  const passes = [report([{ ...OPEN_DOOR, severity: 'low' }]), report([FLOATS]), report([])];
  expect((await tally(shop, ...passes)).stdout).toMatch(/Referred to the meta-reviewer.*- medium, src\/cart.js:2/s);
  const [{ id }] = await listed(shop);
  const resolutions = [{ id, status: 'still_present', evidence: 'No route checks the owner' }];
  await record(shop, [], { agent: 'pan-meta-reviewer', resolutions });
  await record(shop, [], { resolutions: [{ id, status: 'cannot_tell' }] });

  const { stdout } = await tally(shop, ...passes);
  expect(stdout).not.toContain('Referred to the meta-reviewer');
  expect(stdout).toMatch(new RegExp(`No route checks the owner.*Yours to rule on.*${id}`, 's'));
  expect((await panJson(shop.root, ['milestone', 'audit'])).json.debt).toEqual([
    expect.stringContaining(`${id} waits for a person's ruling`),
  ]);
});
