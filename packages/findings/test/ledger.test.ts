import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { appendToLedger, eventsOf, readLedger } from '../src/index.ts';

const override = (phase, reason) => ({ type: 'override', phase, reason, refused: ['tests_failed'] });

test('concurrent writers lose nothing, and a reason is stored as typed', async () => {
  const { root } = createFolder();
  const reasons = Array.from({ length: 50 }, (_, index) => `line one\n{"v":1} $& ${index}`);
  await Promise.all(reasons.map((reason) => appendToLedger(root, [override('1', reason)])));
  expect((await readLedger(root)).map(({ reason }) => reason).sort()).toEqual(reasons.sort());
});

test('torn, foreign and incomplete lines count for nothing', async () => {
  const { root } = createFolder({
    'findings.jsonl': 'null\n{"kind":"finding"}\n{"v":1,"type":"approval","phase":"1"}\n{"v":1,"ty',
  });
  await appendToLedger(root, [override('1', 'first'), override('2', 'second')]);
  const events = await readLedger(root);
  expect(events).toHaveLength(2);
  expect(eventsOf(events, 'override', '2')).toMatchObject([{ reason: 'second' }]);
});

test('a ledger from a newer version is refused, not misread', async () => {
  const { root } = createFolder({ 'findings.jsonl': '{"v":2}\n' });
  await expect(readLedger(root)).rejects.toMatchObject({ code: 'newer_format' });
});

test('an event comes after those that its writer saw, even if their clock was ahead', async () => {
  const ahead = JSON.stringify({ v: 1, at: '2999-01-01T00:00:00.000Z', ...override('1', 'first') });
  const { root } = createFolder({ 'findings.jsonl': `\uFEFF${ahead}\r\n` });
  await appendToLedger(root, [override('1', 'second')]);
  expect((await readLedger(root)).map(({ reason }) => reason)).toEqual(['first', 'second']);
});

test("the rule for merging joins the user's own attributes, once", async () => {
  const folder = createFolder({ '.gitattributes': '*.md text' });
  for (const reason of ['a', 'b']) await appendToLedger(folder.root, [override('1', reason)]);
  expect(folder.read('.gitattributes')).toBe('*.md text\nfindings.jsonl merge=union\n');
});
