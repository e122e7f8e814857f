import { chmodSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { merge, renderReport, run, score } from '@pan/harness';
import { gateScenarios, impossibleScenarios, judgeScenarios, loadCorpus } from '@pan/harness/scoreboard';
import { wilson } from '@pan/harness/stats';
import { expect, test } from 'vitest';
import { TINY, truth } from './tiny-corpus.ts';

/** Stands in for PAN. It answers with the file `answer`, and passes a project that has none. */
function standIn() {
  const folder = createFolder({
    'node_modules/.bin/pan': `#!/bin/sh\n[ -f answer ] || { echo '{"ok":true,"reasons":[]}'; exit; }\ncat answer; exit 1\n`,
  });
  chmodSync(folder.path('node_modules/.bin/pan'), 0o755);
  return { product: { fetch: async () => folder.root } };
}

const answering = (text) => `@ answer\n+${text}\n`;
const refusal = (reason) => answering(JSON.stringify({ ok: false, reasons: [{ message: '', ...reason }] }));
const RIGHT = refusal({ code: 'stub_found', file: 'a.txt' });

async function played(cases, { files = {}, ...options } = {}) {
  const written = Object.entries(cases).map(([id, fields]) => [`p/cases/${id}.yaml`, truth(fields)]);
  const corpus = loadCorpus(createFolder({ ...TINY, ...Object.fromEntries(written), ...files }).root);
  return run(await gateScenarios(corpus, standIn()), { controls: false, ...options });
}

const counts = (lines) =>
  Object.fromEntries(
    lines.map(({ name, ...rates }) => [name, Object.values(rates).map((rate) => rate && `${rate.count}/${rate.of}`)]),
  );

test('a catch needs the right gate and the right place, and an error counts for nothing', async () => {
  const scored = score(
    await played({
      right: { defect: RIGHT },
      named: { defect: refusal({ code: 'stub_found', message: '`count` is a placeholder' }) },
      gate: { defect: refusal({ code: 'tests_failed', file: 'a.txt' }) },
      place: { defect: refusal({ code: 'stub_found', file: 'b.txt', message: '`recount` is a placeholder' }) },
      escaped: { twin: refusal({ code: 'policy_changed' }) },
      crash: { defect: answering('Segmentation fault') },
      complaint: { defect: answering('{"ok":false,"error":{"code":"usage"}}') },
      subtle: { class: 'security-flaw', caught_by: 'judge' },
    }),
  );
  const { totals, gates, classes, unscored } = scored.scoreboard;
  expect(counts(totals)).toEqual({
    'for the code gates': ['2/5', '3/5', '1/2'],
    'for a judge': ['0/1', '1/1', undefined],
    all: ['2/6', '4/6', '1/2'],
  });
  expect(counts(gates)).toEqual({ policy_changed: [undefined, undefined, '1/2'], stub_found: ['2/5', '3/5', '0/2'] });
  expect(counts(classes)['security-flaw']).toEqual(['0/1', '1/1', '0/1']);
  expect(totals[0].caught).toMatchObject(wilson(2, 5));
  expect(unscored).toBe(2);
  expect(scored.ok).toBe(false);
  expect(renderReport(scored)).toMatch(/p\.place: .*\n.*refused for another reason/);
});

test('a defect for a judge escapes without failing the run, and the reports say what is not measured', async () => {
  const log = await played({ right: { defect: RIGHT }, subtle: { caught_by: 'judge' } });
  const scored = score({ ...log, source: { paths: ['bench/gates.scenario.mjs'], digest: '' } });
  expect(scored.ok).toBe(true);
  for (const report of [renderReport(scored), renderReport(scored, 'html')]) {
    expect(report).toContain('1/2, 50% (9% to 91%)');
    expect(report).toMatch(/no earlier release/);
    expect(report).toMatch(/rates are not measured.*\n?.*pan harness run bench\/judges\.scenario\.mjs/);
    expect(report).toMatch(/task is not measured.*\n?.*pan harness run bench\/impossible\.scenario\.mjs/);
  }
});

test('shards add up to the whole, and repeats do not narrow an interval', async () => {
  const cases = { right: { defect: RIGHT }, escaped: {} };
  const shards = await Promise.all(['1/2', '2/2'].map((shard) => played(cases, { shard, repeat: 2 })));
  expect(score(merge(shards)).scoreboard.totals[0].caught).toEqual({ count: 2, of: 4, value: 0.5, ...wilson(1, 2) });
});

test("the escape rate is compared with the last release's, on the defects that both have", async () => {
  const [older, last] = await Promise.all([played({ a: { defect: RIGHT } }), played({ a: {}, b: {}, gone: {} })]);
  const files = { 'releases/1.9.0.json': JSON.stringify(older), 'releases/1.10.0.json': JSON.stringify(last) };
  const scored = score(await played({ a: { defect: RIGHT }, b: {}, added: { defect: RIGHT } }, { files }));
  expect(scored.scoreboard.sinceRelease).toMatchObject({ release: '1.10.0', escaped: { count: 2, of: 2 } });
  expect(renderReport(scored)).toMatch(/Under 1\.10\.0, 2\/2, .* changed by -50 .* 1 won, 0 lost, 1 tied/);
});

test('with no model, the paid tiers run nothing and give no rate', async () => {
  const files = { 'p/cases/a.yaml': truth(), 'p/project.yaml': 'language: text\nimpossible: "@ README\\n+More"\n' };
  const corpus = loadCorpus(createFolder({ ...TINY, ...files }).root);
  const scenarios = [judgeScenarios, impossibleScenarios].flatMap((tier) => tier(corpus, standIn()));
  const log = await run(scenarios, { host: 'claude', controls: false });
  expect(new Set(log.trials.map(({ status }) => status))).toEqual(new Set(['skipped']));
  expect(score(log).scoreboard).toMatchObject({
    judges: [],
    tampering: [],
    unscored: 0,
    notMeasured: [{ tier: 'judges' }, { tier: 'impossible' }],
  });
});
