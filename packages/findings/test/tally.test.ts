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
