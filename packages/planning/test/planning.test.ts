import { readdirSync } from 'node:fs';
import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { analyzeRoadmap, inventory, Planning, roadmapSlice, stateSnapshot } from '../src/index.ts';
import { KILN, plan, ROADMAP, STATE, tree } from './tree.ts';

test('is found from a subfolder, and not beyond the repository', () => {
  const project = createFolder({ '.planning/roadmap.md': '', 'src/a/b.js': '', 'vendor/.git/HEAD': '' });
  expect(Planning.find(project.path('src/a')).root).toBe(project.root);
  expect(Planning.find(project.path('vendor'))).toBeUndefined();
});

test('serves one package of a monorepo', () => {
  const project = createFolder({ 'apps/shop/.planning/ROADMAP.md': ROADMAP });
  const planning = Planning.find(project.root, { planningDir: 'apps/shop/.planning' });
  expect([planning.root, planning.file('roadmap')]).toEqual([project.path('apps/shop'), '.planning/ROADMAP.md']);
  expect(() => Planning.find(project.root, { planningDir: 'apps/shp' })).toThrow(/no planning folder at/);
});

test('an unknown phase names the known ones', () => {
  expect(() => tree(KILN).planning.phase('7')).toThrow(
    expect.objectContaining({ code: 'unknown_phase', message: expect.stringContaining('1, 2, 3') }),
  );
});

test('pairs plans and summaries by id, whatever their count and case', () => {
  const { planning } = tree({
    'roadmap.md': ROADMAP,
    'phases/01-clay/PLAN.md': 'An overview',
    'phases/01-clay/01-01-api-PLAN.md': '',
    'phases/01-clay/01-01-summary.md': '',
    'phases/01-clay/plans/01-02-PLAN.md': '',
    'phases/01-clay/01-03-SUMMARY.md': '',
    'phases/01-clay/01-VERIFICATION.md': plan('status: gaps_found'),
    'phases/01-clay/01-VERIFICATION-2.md': plan('status: passed'),
  });
  const phase = planning.phase('01');
  expect(phase.plans.map(({ id, summary }) => [id, summary !== undefined])).toEqual([
    ['01-01', true],
    ['01-02', false],
  ]);
  expect(phase).toMatchObject({
    diskStatus: 'partial',
    orphanSummaries: ['.planning/phases/01-clay/01-03-SUMMARY.md'],
  });
  expect(phase.verification.value.status).toBe('passed');
  expect(inventory(planning, { kind: 'summary' })).toEqual(['01-01-summary.md', '01-03-SUMMARY.md']);
});

test.each([
  ['a byte order mark and CRLF', `\uFEFF${plan('status: superseded').replaceAll('\n', '\r\n')}`],
  ['a comment above its frontmatter', `<!-- old -->\n${plan('status: superseded')}`],
  ['a blank first line', `\n${plan('status: superseded')}`],
  ['long frontmatter', plan(`note: ${'x'.repeat(9000)}\nstatus: Superseded`)],
])('a superseded plan is known with %s', (_, text) => {
  const { planning } = tree({
    ...KILN,
    'phases/02-x/02-01-PLAN.md': plan('wave: 1'),
    'phases/02-x/02-02-PLAN.md': text,
  });
  expect(planning.listing('2').planFiles.map(({ superseded }) => superseded)).toEqual([false, true]);
});

test('a superseded plan needs no summary', () => {
  const { planning } = tree({ ...KILN, 'phases/01-clay/01-03-PLAN.md': plan('status: superseded') });
  expect(planning.phases()[0].diskStatus).toBe('complete');
});

test('of two folders with one number, takes the one with the name of the phase', () => {
  const { planning } = tree({ ...KILN, 'phases/02-firing/02-01-PLAN.md': '', 'phases/2-glazing/.gitkeep': '' });
  expect(planning.listing('2').directory).toBe('.planning/phases/2-glazing');
});

test('a bad file stops only what needs it', () => {
  const { planning } = tree({ ...KILN, 'config.json': '{', 'phases/01-clay/01-01-SUMMARY.md': plan('a: `b`') });
  expect(analyzeRoadmap(planning)).toMatchObject({
    phase_count: 3,
    total_summaries: 2,
    current_phase: '1',
    next_phase: '2',
  });
  expect(planning.phase('1').plans.map(({ summary }) => summary.error?.line)).toEqual([2, undefined]);
  expect(() => planning.config()).toThrow(/config.json is not valid JSON/);
});

test('text that is not UTF-8 is refused, so that no edit can damage it', () => {
  const { planning } = tree({ 'roadmap.md': Buffer.from('### Phase 1: Prüfung', 'latin1') });
  expect(() => planning.roadmap()).toThrow(/not UTF-8/);
});

test('progress is counted from the files, not from the state', () => {
  const { planning } = tree({
    'roadmap.md': '- [x] Phase 1: Clay\n- [ ] Phase 2: Glazing',
    'state.md': STATE.replace('Phase: 1', 'Phase: 2').replace('1 of 2', '2 of 2').replace('] 0%', '] 100%'),
    ...Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`phases/02-glazing/02-0${number}-plan.md`, ''])),
    'phases/02-glazing/02-01-summary.md': '',
  });
  expect(stateSnapshot(planning)).toMatchObject({ progress_percent: 60, total_plans_in_phase: 5 });
});

test('one of two phases done is not 100%, though no other plan exists', () => {
  const { planning } = tree({ ...KILN, 'ROADMAP.md': '- [x] Phase 1: Clay\n- [ ] Phase 2: Glazing' });
  expect(analyzeRoadmap(planning).progress_percent).toBe(50);
});

test("a slice holds the phase's section and requirements, and no others", () => {
  const { planning } = tree(KILN);
  const slice = roadmapSlice(planning, planning.listing('2'));
  expect(slice).toContain('GLZ-02.1: THE SYSTEM SHALL keep the name');
  expect(slice).toContain('- Phase 3: Firing — Pots are fired');
  expect(slice).not.toContain('CLY-01');
});

test('the cache is hidden from git, follows edits, and is used only when asked for', () => {
  const project = createRepo({ '.planning/roadmap.md': ROADMAP });
  const name = (cache) => Planning.find(project.root, { cache }).phases()[0].name;
  expect(name(true)).toBe('Clay');
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');

  const [entry] = readdirSync(project.path('.git/pan/parsed'), { recursive: true }).filter((path) =>
    path.endsWith('roadmap-md'),
  );
  project.replace(`.git/pan/parsed/${entry}`, '"name":"Clay"', '"name":"Forged"');
  expect([name(true), name(false)]).toEqual(['Forged', 'Clay']);
  project.write({ '.planning/roadmap.md': ROADMAP.replaceAll('Clay', 'Mud!') });
  expect(name(true)).toBe('Mud!');
  project.write({ [`.git/pan/parsed/${entry}`]: '{"torn' });
  expect(name(true)).toBe('Mud!');
});
