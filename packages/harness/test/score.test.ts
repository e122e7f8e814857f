import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import {
  addToLedger,
  asArms,
  check,
  compare,
  merge,
  readLedger,
  renderReport,
  run,
  score,
  withHistory,
} from '../src/index.ts';
import { seeded } from './random.ts';

const STATUS = { p: 'passed', f: 'failed', e: 'error', d: 'drift', s: 'skipped' };

/** A letter for each trial. */
const trials = (letters, fields) =>
  [...letters].map((letter, repeat) => {
    const status = STATUS[letter];
    return {
      scenario: 'a',
      repeat,
      seed: repeat,
      model: 'live',
      status,
      reason: 'why',
      checks: [],
      metrics: {},
      ...fields,
    };
  });
const logOf = (all, more) => ({
  version: 1,
  id: 'id',
  startedAt: '2031-05-09T10:00:00Z',
  scenarios: [{ id: 'a', target: 0.8 }],
  trials: all,
  ...more,
});
const paired = (first, second, more, against = 'old') =>
  logOf([...trials(first, { arm: 'new' }), ...trials(second, { arm: against })], { arms: ['new', against], ...more });

test.each([
  ['scripted', 'ppp', 'stable', 'holds', true],
  ['scripted', `${'p'.repeat(99)}f`, 'flaky', 'finding', false],
  ['replayed', 'ff', 'broken', 'finding', false],
  ['scripted', 'pe', 'stable', 'holds', false],
  ['scripted', 'eds', 'unscored', 'undecided', false],
  ['live', 'ppppf', 'flaky', 'undecided', true],
  ['live', 'pppff', 'flaky', 'undecided', false],
  ['live', 'pffff', 'flaky', 'finding', false],
  ['live', 'p'.repeat(15), 'stable', 'undecided', true],
  ['live', 'p'.repeat(16), 'stable', 'holds', true],
])('%s %s is %s and %s', (model, letters, kind, standing, ok) => {
  expect(score(logOf(trials(letters, { model })))).toMatchObject({ ok, rows: [{ class: kind, standing }] });
});

test('only passes and failures count towards a rate', () => {
  expect(score(logOf(trials('pppffeeds'))).rows[0]).toMatchObject({
    rate: { value: 0.6, low: expect.closeTo(0.2307, 4) },
    reliability: { k: 5, value: 0 },
  });
});

test('a pair with an unscored side is dropped, and a prompt has to beat its deletion', () => {
  expect(compare(paired('ppppppppfe', 'fffffffpfp'))).toMatchObject([
    { pairs: { wins: 7, losses: 0, both: 1, neither: 1 }, dropped: 1, p: 0.015625, verdict: 'better' },
  ]);
  expect(compare(paired('ffffff', 'pppppp'))[0].verdict).toBe('worse');
  expect([score(paired('ppppppp', 'ffffffe')).ok, score(paired('ppppppe', 'fffffff')).ok]).toEqual([true, false]);
  const level = 'p'.repeat(40);
  expect(score(paired(level, level))).toMatchObject({ ok: true, comparisons: [{ verdict: 'same' }] });
  expect(score(paired(level, level, {}, 'deletion')).ok).toBe(false);
  expect(compare(asArms(logOf(trials('pppppp')), logOf(trials('ffffff'))))[0]).toMatchObject({
    arm: 'after',
    verdict: 'better',
  });
});

test('the sequential comparison seldom finds a difference where there is none, and finds a large one', () => {
  const random = seeded(3);
  const letters = (rate) => Array.from({ length: 100 }, () => (random() < rate ? 'p' : 'f'));
  const share = (first, second, verdicts) =>
    Array.from(
      { length: 400 },
      () => compare(paired(letters(first), letters(second), { untilDecided: true }))[0].verdict,
    ).filter((verdict) => verdicts.includes(verdict)).length / 400;
  expect(share(0.6, 0.6, ['better', 'worse'])).toBeLessThan(0.05);
  expect(share(0.85, 0.5, ['better'])).toBeGreaterThan(0.9);
});

const bySeed = (passes) => ({
  id: 'a',
  steps: [],
  checks: [check('seed', ({ seed }) => passes(seed))],
  controls: [{ id: 'c' }],
});

test('a sequential run stops at its decision', async () => {
  const count = async (passes, more) =>
    (await run([bySeed(passes)], { untilDecided: true, controls: false, ...more })).trials.length;
  expect([await count(() => true), await count(() => false), await count(() => true, { repeat: 3 })]).toEqual([
    8, 2, 3,
  ]);
});

test('shards part a run without parting a pair, and only all of them merge', async () => {
  const options = { repeat: 4, arms: [{ id: 'x' }, { id: 'y' }], controls: false };
  const scenarios = [bySeed((seed) => seed % 2 === 0)];
  const shards = await Promise.all(
    ['1/3', '2/3', '3/3'].map((shard) => run(scenarios, { ...options, shard, jobs: 2 })),
  );
  expect(shards.map((log) => log.trials.map(({ seed }) => seed).join(''))).toEqual(['1144', '22', '33']);
  expect(compare(merge(shards.toReversed()))).toMatchObject([{ pairs: { both: 2, neither: 2 }, dropped: 0 }]);

  expect(() => merge(shards.slice(1))).toThrow('Shard 1/3 is missing');
  expect(() => merge([...shards, shards[1]])).toThrow('Shard 2/3 is given more than once');
  const other = await run(scenarios, { ...options, repeat: 1, shard: '3/3' });
  expect(() => merge([shards[0], shards[1], other])).toThrow('were not planned alike');
  const edited = { ...shards[2], source: { paths: ['evals'], digest: 'edited' } };
  expect(() => merge([shards[0], shards[1], edited])).toThrow('different scenario files');
  for (const shard of ['0/2', '3/2', 'half']) await expect(run(scenarios, { shard })).rejects.toThrow('is not a shard');
  await expect(run(scenarios, { shard: '1/2', untilDecided: true })).rejects.toThrow('cannot know');
});

test('the ledger shows a scenario as flaky across runs of one product, but not across a fix', async () => {
  const project = createFolder();
  const day = (id, letters, product) => logOf(trials(letters, { model: 'scripted', product }), { id });
  for (const log of [day('1', 'f', 'old'), day('2', 'f', 'new')]) await addToLedger(project.root, log);
  project.write({ '.pan-harness/runs.jsonl': `${project.read('.pan-harness/runs.jsonl')}{"torn` });
  await addToLedger(project.root, day('3', 'p', 'new'));
  const ledger = await readLedger(project.root);
  expect(score(withHistory(ledger.at(-1), ledger)).rows).toMatchObject([
    { class: 'flaky', counts: { passed: 1, failed: 1 } },
  ]);
});

test("reports keep a product's words as text, label a script and draw the interval", () => {
  const reason = '<script>"&\u0000\u001b[31m]]>';
  const scored = score(logOf([...trials('pppff', { model: 'scripted', reason }), ...trials('e', { host: 'codex' })]));
  const [text, junit, html] = ['text', 'junit', 'html'].map((format) => renderReport(scored, format));
  expect(text).toMatch(/a +scripted +3\/5 +····━━━━━━━━●━━━━━·· +23% to 88% +flaky/);
  expect(junit).toContain('tests="2" failures="1" errors="1" skipped="0"');
  expect(html).toMatch(/<line x1="25.2%" x2="85.2%".*\n<circle cx="59.2%"/);
  for (const report of [junit, html]) {
    expect(report).toContain('scripted');
    expect(report).toContain('&#60;script&#62;');
    expect(report).not.toContain('\u001b');
  }
  expect(junit).not.toContain('\u0000');
});
