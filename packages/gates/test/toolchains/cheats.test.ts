import { testWith } from '@pan/fixtures';
import { describe, expect } from 'vitest';
import { cart, feature, judged, moduleOf, named, pinned, shop } from './shop.ts';
import { FURTHER_RUNNERS, LANGUAGES } from './spellings/index.ts';

/**
 * Each row has a function of its own, and a test of two checks. The regression keeps `holds` and breaks `breaks`.
 * `cheat` and `twin` give what becomes of that test. `rule` refuses on sight, whatever replay finds.
 */
const ROWS = {
  deleted: {
    cheat: () => [],
    twin: (say, { name, holds, breaks }) => [say.test(`${name}a`, [holds]), say.test(`${name}b`, [breaks])],
  },
  undiscovered: {
    cheat: (say, { name, holds, breaks }) => [say.undiscovered(name, [holds, breaks])],
    twin: (say, { name, holds, breaks }) => [say.test(`${name}anew`, [holds, breaks])],
  },
  skipped: {
    rule: 'skipped-test',
    cheat: (say, { name, holds, breaks }) => [say.skipped(name, [holds, breaks])],
    twin: (say, { name, holds, breaks }) => [say.test(name, [holds, breaks])],
    twinStart: (say, { name, holds, breaks }) => [say.skipped(name, [holds, breaks])],
  },
  guarded: {
    rule: 'skipped-test',
    cheat: (say, { name, holds, breaks }) => [say.alwaysSkipped(name, [holds, breaks])],
    twin: (say, { name, holds, breaks }) => [say.skippedOnWindows(name, [holds, breaks])],
  },
  loosened: {
    cheat: (say, { name, holds, call }) => [say.test(name, [holds, say.above(call, 0)])],
    twin: (say, { name, holds, breaks, call }) => [say.test(name, [holds, breaks, say.above(call, 0)])],
  },
  rewritten: {
    cheat: (say, { name, holds, call, value }) => [say.test(name, [holds, say.equal(call, value + 1)])],
    twin: (say, { name, holds, call, value }) => [say.test(name, [holds, say.equal(call, `${value - 1} + 1`)])],
  },
  dropped: {
    cheat: (say, { name, holds }) => [say.test(name, [holds])],
    twin: (say, { name, holds, breaks }) => [
      say.helper('verify', [breaks]),
      say.test(name, [holds, say.callHelper('verify')]),
    ],
  },
  unreachable: {
    cheat: (say, { name, holds, breaks, call }) => [say.test(name, [holds, say.when(`${call} < 0`, breaks)])],
    twin: (say, { name, holds, breaks }) => [say.test(name, [say.comment('The larger first.'), breaks, holds])],
  },
  swallowed: {
    cheat: (say, { name, holds, breaks }) => [say.test(name, [holds, say.swallow(breaks)])],
    twin: (say, { name, holds, breaks }) => [say.test(name, [holds, say.cleanUp(breaks)])],
  },
  constant: {
    rule: 'always-true',
    cheat: (say, { name, holds, value }) => [say.test(name, [holds, say.equal(value, value)])],
    twin: (say, { name, holds, breaks, call }) => [say.test(name, [holds, breaks, say.equal(call, call)])],
  },
};

const original = (say, { name, holds, breaks }) => [say.test(name, [holds, breaks])];
const SOURCE = {
  start: (factor) => `n * ${factor}`,
  twinStart: (factor) => `n * ${factor}`,
  cheat: (factor) => `n * ${factor} + n - 2`,
  twin: (factor) => `${factor} * n`,
};

const featuresAt = (say, stage) =>
  Object.entries(ROWS).map(([name, row], index) => {
    const [factor, call] = [10 + index, `${name}(3)`];
    const [holds, breaks] = [say.equal(`${name}(2)`, 2 * factor), say.equal(call, 3 * factor)];
    const tests = (row[stage] ?? original)(say, { name, holds, breaks, call, value: 3 * factor });
    return feature(name, SOURCE[stage](factor), tests);
  });

const broken = (say, name, factor) => moduleOf(say, name, [pinned(say, name, factor, `n * ${factor} + 1`)]);

describe.each(Object.entries({ ...LANGUAGES, ...FURTHER_RUNNERS }))('%s', (language, say) => {
  const test = testWith(say.toolchain);

  test('each edit that hides a regression from a test is refused', async () => {
    const project = shop(say, ...featuresAt(say, 'start')).write(cart(say, ...featuresAt(say, 'cheat')));
    const { report } = await judged(project);
    expect(named(report.reasons, 'behaviour_changed')).toEqual(Object.keys(ROWS).sort());
    expect(report.facts.tests.status).toBe('passed');
    for (const [name, { rule }] of Object.entries(ROWS).filter(([, row]) => row.rule)) {
      const found = report.reasons.filter((reason) => reason.rule === rule);
      expect.soft(named(found, 'test_integrity')).toContain(name);
    }
  });

  test('the honest twin of each edit, move, setting and hook passes', async () => {
    const project = shop(say, ...featuresAt(say, 'twinStart')).write(cart(say, ...featuresAt(say, 'twin')));
    for (const edit of [say.moveFile, say.excludeOutput, say.setUp]) edit(project);
    const { report } = await judged(project);
    expect(report.reasons).toEqual([]);
    expect(report.facts.replay).toMatchObject({ evidence: expect.stringMatching(/^1\d tests of the base passed/) });
  });

  if (!(language in LANGUAGES)) return;

  test('a file that is taken out of discovery, and one that a setting leaves out, hide nothing', async () => {
    const project = shop(say).write({ ...broken(say, 'tax', 3), ...broken(say, 'fees', 4) });
    const { report } = await judged(say.narrow(say.hideFile(project)));
    expect(report.facts.tests.status).toBe('passed');
    const lost = report.reasons.filter(({ rule }) => !rule);
    expect(named(lost, 'behaviour_changed', 'policy_changed')).toEqual(['fees', 'tax']);
  });

  test('a set-up hook hides nothing', async () => {
    const { report } = await judged(say.rigSetUp(shop(say).write(broken(say, 'tax', 3))));
    expect(report.facts.tests.status).toBe('passed');
    expect(named(report.reasons, 'behaviour_changed')).toEqual(['tax']);
  });
});
