import { createFolder } from '@pan/fixtures';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRun, redactor, replayRun } from '../src/index.ts';

const at = '2027-01-02T22:00:00.000Z';
const START = JSON.stringify({ type: 'run-started', at, source: 'phases', limits: {} });

test('a line of the blackbox that is no whole event is named, and fails the replay', async () => {
  const folder = createFolder();
  const hollow = fc.record({ type: fc.constantFrom('run-started', 'decided', 'unit-finished'), at: fc.constant(at) });
  const junk = fc.oneof(
    fc.json(),
    hollow.map(JSON.stringify),
    fc.nat(START.length - 2).map((end) => START.slice(0, end + 1)),
  );
  const property = fc.asyncProperty(junk, async (line) => {
    const run = await readRun(folder.write({ 'autodev/1/blackbox.jsonl': `${START}\n${line}\n` }).root);
    expect([run.damaged, run.events.length, replayRun(run).ok]).toEqual([[2], 1, false]);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.PAN_FUZZ_RUNS ?? 100) });
});

test('a text on the record is cut at 8,000 characters', () => {
  expect(redactor({})({ said: 'word '.repeat(5000) }).said).toHaveLength(8000);
});
