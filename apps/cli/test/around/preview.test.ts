import { createRepo } from '@pan/fixtures';
import { CostLedger } from '@pan/usage';
import { expect, test } from 'vitest';
import { pan } from '../pan.ts';
import { answer, document, roadmap } from './kiln.ts';

test("a phase's reach follows imports, and says what no test or no reader covers", async () => {
  const project = createRepo({
    ...roadmap(['Clay']),
    '.planning/phases/01-clay/01-01-plan.md': document({
      files_modified: ['./src/clay.js', 'src/author.js', 'src/auth.js', 'db/', 'lib/glaze.rb'],
      files_deleted: ['src/old.js'],
    }),
    '.planning/phases/01-clay/01-02-plan.md': document({ status: 'superseded', files_modified: ['src/shop.js'] }),
    'src/clay.js': '',
    'src/author.js': '',
    'src/old.js': '',
    'db/001.sql': '',
    'lib/glaze.rb': '',
    'src/pot.js': "import './clay.js';",
    'src/shop.js': "import './pot.js';",
    'test/shop.test.js': "import '../src/shop.js';",
    'test/other.test.js': '',
  });
  expect(await answer(project, 'preview', 'phase', '01')).toMatchObject({
    created: ['src/auth.js'],
    deleted: ['src/old.js'],
    direct_dependents: ['src/pot.js'],
    indirect_dependents: ['src/shop.js'],
    tests: ['test/shop.test.js'],
    untested: ['src/author.js'],
    not_traced: ['db/001.sql', 'lib/glaze.rb'],
    hazards: { 'stored data': ['db/001.sql'], 'access control': ['src/auth.js'] },
    cost: { phase: { ok: false } },
  });
  expect((await pan(project.root, ['preview', 'phase', '1'])).stdout).toContain('Cost: insufficient');
  expect(project.git('status', '--porcelain')).toBe('');
});

test.each([
  ['Phase 2', ['2']],
  ['Phases 1 + 3', ['1', '3']],
  ['Phase 01 (2 kilns), Phase 3', ['1', '3']],
  ['Phases 1-3', ['1', '2', '3']],
  ['1, 2 and 3', ['1', '2', '3']],
  ['Nothing (can run beside Phase 2)', []],
  ['v1.0 finished', []],
  [undefined, ['3']],
])('"Depends on: %s" means %j', async (dependsOn, expected) => {
  const project = createRepo().write(roadmap(['A'], ['B'], ['C'], ['D', { dependsOn }]));
  expect((await answer(project, 'preview', 'phases')).phases[3].depends_on).toEqual(expected);
});

test('phases fall into batches, and cycles, unknown phases and shared files are named', async () => {
  const project = createRepo().write({
    ...roadmap(
      ['Clay', { done: true }],
      ['The "hot" kiln', { dependsOn: 'Phase 1' }],
      ['Glaze', { dependsOn: 'Phase 1, Phase 9' }],
      ['Shop', { dependsOn: 'Phases 2 and 3' }],
      ['Hen', { dependsOn: 'Phase 6' }],
      ['Egg', { dependsOn: 'Phase 5' }],
      ['Omelette'],
    ),
    '.planning/phases/02-kiln/02-01-plan.md': document({ files_modified: ['a.js', 'b.js'] }),
    '.planning/phases/03-glaze/03-01-plan.md': document({ files_modified: ['b.js'] }),
  });
  const graph = await answer(project, 'preview', 'phases');
  expect(graph).toMatchObject({
    batches: [['2', '3'], ['4']],
    cycles: [['5', '6']],
    blocked: ['5', '6', '7'],
    unknown: [{ phase: '3', depends_on: '9' }],
    overlaps: [{ phases: ['2', '3'], files: ['b.js'] }],
  });
  expect(graph.mermaid).toContain('p2["2 The #34;hot#34; kiln"]\n  p1 --> p2');
});

test('the time left comes from durations and from git, and from nothing else', async () => {
  const done = { done: true };
  const project = createRepo(roadmap(['A', done], ['B', done], ['C', done], ['D'], ['E']));
  expect(await answer(project, 'preview', 'milestone')).toMatchObject({ working_minutes: null, elapsed_minutes: null });

  const commitAt = (hour, file, fields = {}) => {
    project.write({ [`.planning/phases/${file}.md`]: document(fields) }).git('add', '--all');
    project.git('commit', '--message=Work', `--date=2031-05-09T${hour}:00:00Z`);
  };
  commitAt(10, '01-a/01-01-plan');
  commitAt(11, '01-a/01-01-summary', { duration: '~1h 20m' });
  commitAt(12, '02-b/02-01-plan');
  commitAt(14, '02-b/02-01-summary', { duration: '40 minutes (2 tasks)' });
  commitAt(15, '03-c/03-01-plan');
  commitAt(21, '03-c/03-01-summary');
  commitAt(23, '01-a/01-01-summary', { duration: '~1h 20m', tags: ['edited later'] });
  expect(await answer(project, 'preview', 'milestone')).toMatchObject({
    remaining_phases: 2,
    working_minutes: { samples: 2, low: 80, likely: 120, high: 160 },
    elapsed_minutes: { samples: 3, low: 120, likely: 240, high: 720 },
  });
  expect((await pan(project.root, ['preview', 'milestone'])).stdout).toContain('about 4 hours (2 hours to 12 hours');
});

test("a phase's cost is the forecast from five complete ones", async () => {
  const complete = [1, 2, 3, 4, 5];
  const project = createRepo(roadmap(...complete.map(() => ['Pot', { done: true }]), ['Kiln']));
  const ledger = new CostLedger(project.path('.planning/metrics/cost.jsonl'));
  for (const n of complete) {
    const tokens = { input: 0, output: 100_000 * n, cache_read: 0, cache_write: 0 };
    const usage = {
      session: `s${n}`,
      at: '2026-12-01T12:00:00Z',
      agent: 'main',
      model: 'claude-sonnet-5-6',
      requests: 1,
    };
    await ledger.book('claude', [{ ...usage, tokens }], { phase: `${n}` });
  }
  expect((await pan(project.root, ['preview', 'phase', '06'])).stdout).toContain('Cost: $3.00 (p10 $1.00, p90 $5.00)');
});
