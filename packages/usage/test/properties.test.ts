import { createFolder } from '@pan/fixtures';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { billsBy, CostLedger, DIMENSIONS } from '../src/index.ts';

const BOOKING = {
  host: 'codex',
  session: 's',
  labels: { phase: '1', run: 'r' },
  entries: [
    {
      ...{ at: '2027-01-02T12:00:00.000Z', agent: 'main', model: 'm', command: 'c', phase: '1' },
      ...{ requests: 1, answers: 1, usd: 2, tokens: { input: 1, output: 0, cache_read: 0, cache_write: 0 } },
    },
  ],
};
const FIELDS = [BOOKING, BOOKING.labels, BOOKING.entries[0], BOOKING.entries[0].tokens].flatMap(Object.keys);

test('no value in one line of the ledger hides what the other lines cost', async () => {
  const folder = createFolder();
  const ledger = new CostLedger(folder.path('cost.jsonl'));
  const property = fc.asyncProperty(fc.constantFrom(...FIELDS), fc.jsonValue({ maxDepth: 2 }), async (field, value) => {
    let replaced = 0;
    const spoiled = JSON.stringify({ ...BOOKING, session: 'other' }, (key, old) =>
      key === field && !replaced++ ? value : old,
    );
    folder.write({ 'cost.jsonl': `${spoiled}\n${JSON.stringify(BOOKING)}\n` });
    expect((await ledger.total()).usd).toBeGreaterThanOrEqual(2);
    for (const dimension of DIMENSIONS) expect(billsBy(dimension, await ledger.rows())).not.toEqual([]);
  });
  await fc.assert(property, { seed: 8, numRuns: 80 });
});
