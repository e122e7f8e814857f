import { expect, test } from 'vitest';
import { trySwitched } from '../../src/mutation/trials/switched.ts';

// The unit is scripted, since real tests would have to be slow: 1 dies in `quick`, 2 in `slow`, 3 and 4 survive.
const TESTS = [
  { name: 'quick', ms: 10, hits: [1, 2, 3, 4], kills: 1, standsAlone: true },
  { name: 'slow', ms: 9000, hits: [1, 2, 3], kills: 2, standsAlone: true },
];

async function tried(numbers, { confirm = false, budgetMs = Infinity } = {}) {
  const slowRuns = [];
  const run = async ({ mutant, skip }) => {
    const tests = TESTS.filter(({ name }) => !skip.includes(name));
    if (mutant > 0 && !skip.includes('slow')) slowRuns.push(mutant);
    const results = tests.map((one) => ({ ...one, failure: one.kills === mutant ? '' : undefined }));
    return { ending: 'finished', tests: results, hits: [], isClean: true };
  };
  const sets = ['outsideTests', 'once', 'failing', 'flaky', 'foreign'].map((name) => [name, new Set()]);
  const probe = { ...Object.fromEntries(sets), unit: { name: 'a' }, tests: TESTS, reached: new Set(numbers), ms: 9010 };
  const node = { file: { language: { name: 'go' } } };
  const sites = numbers.map((number) => ({ number, node, mutant: { file: 'a.go' } }));
  const isLate = () => slowRuns.length * 9000 >= budgetMs;
  const rigs = [{ rig: { lane: () => ({ run }) }, probes: [probe] }];
  const findings = await trySwitched({ rigs }, sites, sites, { budgetMs, graceMs: 0, confirm, isLate });
  return { statuses: numbers.map((number) => findings.get(number).status), slowRuns: [...new Set(slowRuns)] };
}

test('a slow test runs only for mutants that it reaches and that no quick one kills', async () => {
  expect(await tried([1, 2, 3, 4])).toEqual({
    statuses: ['killed', 'killed', 'survived', 'survived'],
    slowRuns: [2, 3],
  });
  expect((await tried([4], { confirm: true })).slowRuns).toEqual([4]);
});

test('slow tests do not use up the budget of quick kills, and a mutant that has not met them is no survivor', async () => {
  expect((await tried([3, 2, 1], { budgetMs: 9000 })).statuses).toEqual(['survived', 'cut', 'killed']);
});
