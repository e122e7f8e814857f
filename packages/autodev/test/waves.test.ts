import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { built, endOf, HANG, PHASE, planned, run, START, scripted } from './scripted.ts';

const TWO = { ...START, ...planned('01'), ...planned('02') };
const leftIn = (project) => [
  project.exists('.pan'),
  project.git('worktree', 'list').split('\n').length,
  project.git('status', '--short'),
];

test('builds a wave side by side, with dependencies and an ignored planning folder, and leaves nothing behind', async () => {
  const project = createRepo({ 'package.json': START['package.json'], '.gitignore': '.planning/\nnode_modules/\n' });
  project.write({
    ...TWO,
    'notes.txt': 'mine',
    'node_modules/two/package.json': '{ "type": "module", "main": "two.js" }',
    'node_modules/two/two.js': 'export default 2;',
  });
  const meeting = createFolder().root;
  // Neither can end unless the other has begun.
  const turn = (own, other) => ({
    files: built(own, { imports: "import two from 'two';\n", factor: 'two' }),
    sh: `test -f node_modules/two/two.js -a -f ${PHASE}/01-${own}-plan.md || exit 1
      touch ${meeting}/${own}; until test -f ${meeting}/${other}; do sleep 0.05; done; git add -A; git commit -qm Built`,
  });
  const host = scripted({ '01': [turn('01', '02')], '02': [turn('02', '01')] });
  const ended = await run(project, host, { maxUsd: 10 });

  expect(endOf(ended)).toBe('01 02 merge verify gate > complete');
  expect(host.requests.map(({ maxUsd }) => maxUsd)).toEqual([5, 5, 8]);
  expect(project.git('log', '--merges', '--format=%s')).toBe('Merge plan 01-02\nMerge plan 01-01');
  expect(project.git('branch', '--format=%(refname:short)')).toBe(`main\n${ended.branch}`);
  expect(project.git('ls-files')).not.toContain('.planning');
  expect(leftIn(project)).toEqual([false, 1, '?? notes.txt']);
});

test('catches two branches that pass alone and fail together, and keeps the one that it does not merge', async () => {
  const base = { 'base.js': 'export const two = 2;\n' };
  const project = createRepo({ ...TWO, ...base, ...planned('01', '', ['base.js']) });
  const uses = (plan, name) => built(plan, { imports: `import { ${name} } from './base.js';\n`, factor: name });
  const host = scripted({
    '01': [{ files: { ...uses('01', 'pair'), 'base.js': 'export const pair = 2;\n' } }],
    '02': [{ files: uses('02', 'two') }, { files: uses('02', 'pair') }],
  });
  const ended = await run(project, host, { maxUnits: 4 });

  expect(endOf(ended)).toBe('01 02 merge! 02 > max_units');
  expect(ended.units[2].merges).toMatchObject([{ merged: true }, { plan: '01-02', merged: false, failure: 'compile' }]);
  expect(host.requests[2]).toMatchObject({ root: project.root, notes: expect.stringContaining("export named 'two'") });
  expect(ended.kept_branches).toEqual([`${ended.branch}-01-02`]);
  expect(project.git('show', `${ended.kept_branches[0]}:m02.js`)).toContain('two');
  expect(leftIn(project)).toEqual([false, 1, '']);
});

test('keeps a refused branch even if its plan is built the same again', async () => {
  const alone = [
    { files: built('02', { imports: "import fs from 'node:fs';\n", factor: "(fs.existsSync('m01.js') ? 3 : 2)" }) },
  ];
  const ended = await run(createRepo(TWO), scripted({ '02': alone }), { maxUnits: 4 });
  expect([endOf(ended), ended.kept_branches]).toEqual(['01 02 merge! 02 > max_units', [`${ended.branch}-01-02`]]);
});

test('a conflict over a file that neither plan lists is built again on top of the other', async () => {
  const turn = (plan) => [{ files: { ...built(plan), 'extra.txt': plan } }];
  const ended = await run(createRepo(TWO), scripted({ '01': turn('01'), '02': turn('02') }), { maxUnits: 4 });
  expect(endOf(ended)).toBe('01 02 merge! 02 > max_units');
  expect(ended.units[2]).toMatchObject({ failure: 'merge_conflict', reasons: [{ file: 'extra.txt' }] });
});

test('work that is cut short in a worktree is kept, and goes on from there', async () => {
  const project = createRepo(TWO);
  const begun = createFolder().path('begun');
  const stop = `until test -f ${begun}; do sleep 0.05; done; touch half.txt ${project.path('.planning/STOP')}; ${HANG}`;
  const host = scripted({ '01': [{ sh: `touch ${begun}; ${HANG}` }], '02': [{ sh: stop }] });
  const cut = await run(project, host);
  expect([endOf(cut), cut.kept_branches]).toEqual(['01! 02! > aborted', [`${cut.branch}-01-02`]]);
  expect(leftIn(project)).toEqual([false, 1, '?? .planning/STOP']);

  project.write({ '.planning/STOP': null });
  const resumed = await run(project, scripted({ '01': [{}], '02': [{ sh: 'test -f half.txt || exit 1' }] }), {
    maxUnits: 4,
  });
  expect(endOf(resumed)).toBe('01! 02! 01 02 > max_units');
});

test('a small phase whose plans wait for each other is built in one session', async () => {
  const project = createRepo({ ...TWO, ...planned('02', 'depends_on: ["01"]') });
  const host = scripted({ exec: [{ files: { ...built('01'), ...built('02') } }] });
  expect(endOf(await run(project, host, { maxUnits: 2 }))).toBe('execute verify > max_units');
});
