import { expect, test } from 'vitest';
import { addPhase, archiveMilestone, completePhase, requirementsFinishedBy, updatePlanProgress } from '../src/index.ts';
import { changedLines, KILN, plan, REQUIREMENTS, ROADMAP, STATE, snapshot, tree } from './tree.ts';

const date = '2031-06-01';
const complete = (planning, phase, requirements = []) => completePhase(planning, phase, { requirements, date });

test('changes the lines that it means to, and takes the next phase from the roadmap', async () => {
  const { planning, read } = tree(KILN);
  expect(await complete(planning, '01', ['CLY-01'])).toMatchObject({
    plans_executed: '2/2',
    next_phase: '2',
    is_last_phase: false,
    changed: ['.planning/REQUIREMENTS.md', '.planning/STATE.md', '.planning/ROADMAP.md'],
  });
  expect(changedLines(ROADMAP, read('ROADMAP.md'))).toEqual([
    '- [x] **Phase 1: Clay** - Prepare the clay (completed 2031-06-01)',
    '**Plans**: 2/2 plans complete',
    '- [x] 01-01-PLAN.md — wedge',
    '- [x] 01-02: weigh',
    '| 1. Clay | 2/2 | Complete | 2031-06-01 |',
  ]);
  expect(changedLines(REQUIREMENTS, read('REQUIREMENTS.md'))).toEqual([
    '- [x] **CLY-01**: Clay can be weighed',
    '| CLY-01 | Phase 1 | Complete |',
  ]);
  expect(changedLines(STATE, read('STATE.md'))).toEqual([
    'status: planning',
    '  percent: 33',
    'Phase: 2 of 3 (Glazing)',
    'Plan: Not started',
    'Status: Ready to plan',
    'Last activity: 2031-06-01 — Phase 1 complete',
    'Progress: [███░░░░░░░] 33%',
  ]);
});

test('completing an earlier phase again changes nothing', async () => {
  const { planning } = tree(KILN);
  await complete(planning, '1');
  await complete(planning, '2');
  expect((await completePhase(planning, '1', { requirements: [] })).changed).toEqual([]);
});

test('backlog is never next, and holds no milestone open', async () => {
  const { planning } = tree({ 'roadmap.md': '### Phase 1: A\n### Phase 2: B\n### Phase 999.1: C\n' });
  expect((await complete(planning, '1')).next_phase).toBe('2');
  expect(await complete(planning, '2')).toMatchObject({ next_phase: null, is_last_phase: true });
});

test('a phase that was skipped keeps the milestone open', async () => {
  expect(await complete(tree(KILN).planning, '3')).toMatchObject({ next_phase: '1', is_last_phase: false });
});

test("leaves a fence, a to-do and the user's own table alone", async () => {
  const mine =
    '- [ ] Ask about Phase 1\n- [ ] Phase 1: call the supplier\n\n```\n- [ ] **Phase 1: Clay**\n```\n\n| Kiln | Plans | Status |\n|-|-|-|\n| 1. Gas | 0/2 | Cold |\n\n';
  const { planning, read } = tree({ ...KILN, 'ROADMAP.md': mine + ROADMAP });
  await complete(planning, '1');
  expect(read('ROADMAP.md').slice(0, mine.length)).toBe(mine);
  expect(planning.listing('1').ticked).toBe(true);
});

test('keeps CRLF and a BOM', async () => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const [plain, saved] = [
    tree(KILN),
    tree(Object.fromEntries(Object.entries(KILN).map(([file, text]) => [file, windows(text)]))),
  ];
  for (const { planning } of [plain, saved]) await complete(planning, '1', ['CLY-01']);
  for (const file of Object.keys(KILN)) expect(saved.read(file)).toBe(windows(plain.read(file)));
});

test('a requirement waits for every plan and phase that lists it', () => {
  const finished = (files, phase) => {
    const { planning } = tree(files);
    return requirementsFinishedBy(planning, planning.phase(phase));
  };
  expect(finished(KILN, '1')).toEqual(['CLY-01']);
  const both = {
    'roadmap.md': '### Phase 1: A',
    'phases/01-a/01-01-plan.md': plan('requirements: [GLZ-01]'),
    'phases/01-a/01-02-plan.md': plan('requirements: [GLZ-01]'),
    'phases/01-a/01-01-summary.md': '',
  };
  expect(finished(both, '1')).toEqual([]);
  expect(finished({ ...both, 'phases/01-a/01-02-summary.md': '' }, '1')).toEqual(['GLZ-01']);
});

test('a line that two requirements share waits for both', async () => {
  const { planning, read } = tree({ ...KILN, 'REQUIREMENTS.md': '- [ ] **A-1, A-2**: text\n' });
  await complete(planning, '1', ['A-1']);
  expect(read('REQUIREMENTS.md')).toContain('[ ]');
  await complete(planning, '1', ['A-1', 'A-2']);
  expect(read('REQUIREMENTS.md')).toContain('[x]');
});

test('finds the columns of a progress row by their headers, and changes only the count', async () => {
  const roadmap =
    '| Phase | Milestone | Plans Complete | Status | Completed |\n|-|-|-|-|-|\n| 1. Clay | v2 | 1/3 | In progress (kiln on loan) | - |\n';
  const { planning, read } = tree({ ...KILN, 'ROADMAP.md': roadmap });
  await updatePlanProgress(planning, '1');
  expect(read('ROADMAP.md')).toBe(roadmap.replace('1/3', '2/2'));
  expect(planning.listing('1').ticked).toBe(false);
});

test('a roadmap that is only a table can record it too', async () => {
  const { planning } = tree({ 'roadmap.md': '| Phase | Name |\n|-|-|\n| 1 | Clay |\n' });
  await complete(planning, '1');
  await addPhase(planning, 'Glazing');
  expect(planning.phases().map(({ name, ticked }) => [name, ticked])).toEqual([
    ['Clay', true],
    ['Glazing', false],
  ]);
});

test('a shipped milestone is archived in the case of the tree, and the next starts after it', async () => {
  const { planning, project, read } = tree(KILN);
  for (const phase of ['1', '2', '3']) await complete(planning, phase);
  const roadmap = read('ROADMAP.md');
  await archiveMilestone(planning, '1.0', { name: 'First fire', archivePhases: true, date });
  expect(read('milestones/v1.0-ROADMAP.md')).toBe(roadmap);
  expect(read('MILESTONES.md')).toContain('## v1.0 First fire (Shipped: 2031-06-01)');
  expect(planning.phases()).toEqual([]);
  expect(planning.listing('1').directory).toBe('.planning/milestones/v1.0-phases/01-clay');

  const before = snapshot(project);
  await expect(archiveMilestone(planning, 'v1.0')).rejects.toThrow(/already shipped/);
  await expect(archiveMilestone(planning, '../x')).rejects.toThrow(/not a version/);
  expect(snapshot(project)).toEqual(before);
  await addPhase(planning, 'Shop');
  expect(planning.phases().map(({ id }) => id)).toEqual(['4']);
});
