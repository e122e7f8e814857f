import { expect, test } from 'vitest';
import { signalsOfRun } from '../src/insight/from-runs.ts';

const gate = (commit, ...codes) => {
  const reasons = codes.map((code) => ({ code, message: 'No.' }));
  return { phase: '1', step: 'gate', ok: false, reasons, start_commit: commit, end_commit: commit };
};
const session = { phase: '1', step: 'execute', ok: true, delivered: true };
const interrupted = { ...gate('a'), failure: 'interrupted' };

test.each([
  ['the same work, gated again on resuming', [gate('a', 'x'), interrupted, gate('a', 'x')], 1],
  ['a session that changed nothing', [gate('a', 'x'), session, gate('a', 'x')], 2],
  ["a person's commit", [gate('a', 'x'), gate('b', 'x')], 2],
  ['a new reason', [gate('a', 'x'), gate('a', 'x', 'y')], 2],
])('refusals are counted after %s', (_, units, refusals) => {
  expect(signalsOfRun({ id: 'r', units }, { records: '.planning' })).toHaveLength(refusals);
});
