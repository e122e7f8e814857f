import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { pan, panJson } from '../pan.ts';
import { kiln, PLAN, PLAN_FILE } from './project.ts';

test.each([
  [
    'roadmap analyze',
    { phases: [{ number: '1', disk_status: 'planned' }, { number: '2' }], shipped: [], backlog: [{ number: '999.1' }] },
  ],
  ['roadmap get-phase 01', { found: true, goal: 'Clay is ready' }],
  ['roadmap get-phase 7', { found: false }],
  ['roadmap slice 1', { slice: expect.stringContaining('Clay is ready') }],
  ['phases list', { directories: ['01-clay'], count: 1 }],
  ['phases list --type plans', { files: ['01-01-PLAN.md'], count: 1 }],
  ['find-phase 1', { found: true, directory: '.planning/phases/01-clay', phase_number: '01' }],
  [
    'phase-plan-index 1',
    {
      plans: [{ id: '01-01', objective: 'Weigh clay', task_count: 1 }],
      waves: { 1: ['01-01'] },
      incomplete: ['01-01'],
    },
  ],
  ['phase next-decimal 1', { found: true, base_phase: '01', next: '01.1', existing: [] }],
  ['state', { state_exists: true, config_exists: false, config: { verifier: true } }],
  ['state get current_phase', { current_phase: '1 of 2 (Clay)' }],
  ['state-snapshot', { current_phase: '1', status: 'Planning', total_phases: 2 }],
  [
    'init execute-phase 1',
    { phase_found: true, incomplete_plans: ['01-01-PLAN.md'], requirements_path: '.planning/REQUIREMENTS.md' },
  ],
  ['init progress', { current_phase: { number: '1' }, next_phase: { number: '2' } }],
  ['init quick Fix the door', { task_dir: '.planning/quick/1-fix-the-door' }],
  ['init new-project', { is_brownfield: true, has_git: true }],
  ['list-todos', { count: 0 }],
  ['health', { status: 'healthy' }],
  ['verify plan-structure 1', { valid: true, task_count: 1 }],
  ['verify decisions 1', { ok: true }],
])('%s answers from a subfolder, to people and to programs, and writes nothing', async (command, expected) => {
  const project = kiln();
  expect(await panJson(project.path('src'), command.split(' '))).toMatchObject({ exitCode: 0, json: expected });
  expect(await pan(project.root, command.split(' '))).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/\w/),
  });
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');
});

test.each([
  [
    `verify plan-structure ${PLAN_FILE}`,
    { [PLAN_FILE]: PLAN.replace('npm test', 'npm test | tail') },
    /✗ .*01-01-PLAN.md:13\n.*cannot fail/,
  ],
  [
    'verify plan-structure 1',
    { [PLAN_FILE]: PLAN.replace('wave: 1', 'wave: @') },
    /✗ invalid_frontmatter .*01-01-PLAN.md:5\n/,
  ],
  [
    `verify decisions ${PLAN_FILE}`,
    { [PLAN_FILE]: `${PLAN}DD-2`, '.planning/phases/01-clay/01-DESIGN.md': '### DD-1: Gas' },
    /DD-2, which .*DESIGN.md does not record/,
  ],
  ['verify phase-completeness 1', {}, /01-01 has no summary/],
  ['verify phase-completeness 2', {}, /no plan/],
  ['verify review-focus 1', {}, /no Review Focus/],
  ['requirements lint', { '.planning/REQUIREMENTS.md': '- [ ] **A-1**: text' }, /A-1 has no acceptance criterion/],
  [
    'research check',
    { '.planning/research/questions.md': '1. Gas?', '.planning/research/research-summary.md': '' },
    /Question 1 has no row/,
  ],
  ['research lint 1', { '.planning/phases/01-clay/01-RESEARCH.md': '- Gas is hot · a.md · 2001-01-01' }, /claim_stale/],
  ['health', { '.planning/config.json': '{' }, /not valid JSON/],
  ['config-get nothing', {}, /not set/],
])('%s exits 1 and says why', async (command, files, said) => {
  expect(await pan(kiln(files).root, command.split(' '))).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(said),
  });
});

test.each([
  ['phase remove 7', 'unknown_phase'],
  ['phase insert 7 Urgent', 'unknown_phase'],
  ['phase add', 'usage'],
  ['state add-decision', 'usage'],
  ['state update Mood fine', 'unknown_field'],
  ['state patch --Status Paused --Mood fine', 'unknown_field'],
  ['state patch', 'usage'],
  ['state patch --Status', 'usage'],
  ['state add-blocker --text --json', 'usage'],
  ['phase next-decimal 7', 'unknown_phase'],
  ['config-set workflow.verifer false', 'unknown_setting'],
  ['health --repair everything', 'usage'],
  ['init sleep', 'usage'],
  ['verify plan-structure missing.md', 'unreadable_file'],
  ['verify decisions 2', 'no_plans'],
  ['todo complete ../../ROADMAP.md', 'unknown_todo'],
])('%s exits 2 and writes nothing', async (command, code) => {
  const project = kiln();
  expect(await panJson(project.root, command.split(' '))).toMatchObject({
    exitCode: 2,
    json: { ok: false, error: { code } },
  });
  expect(project.git('status', '--porcelain')).toBe('');
});

test('edits show in what is read next', async () => {
  const project = kiln({ 'why.txt': 'costs $1\nless' });
  const run = async (command) => (await panJson(project.root, command.split(' '))).json;
  await run('state-snapshot');
  await run('phase add Big firing');
  await run('phase insert 1 Urgent');
  await run('phase remove 2');
  await run('state add-decision --summary Gas --rationale-file why.txt');
  await run('state add-blocker --text Permit');
  await run('state record-session --stopped-at Lunch');
  await run('config-set workflow.test_timeout 30');
  await run('todo add Buy gas');
  expect((await run('roadmap analyze')).phases.map(({ number, name }) => `${number} ${name}`)).toEqual([
    '1 Clay',
    '1.1 Urgent',
    '2 Big firing',
  ]);
  expect(await run('state-snapshot')).toMatchObject({
    decisions: ['Gas — costs $1 less'],
    blockers: ['Permit'],
    stopped_at: 'Lunch',
  });
  expect(await run('config-get workflow.test_timeout')).toBe(30);
  expect((await run('list-todos')).todos).toMatchObject([{ title: 'Buy gas' }]);
});

test('health names a repair, and makes it only when asked', async () => {
  const project = kiln().write({ '.planning/STATE.md': null });
  expect((await pan(project.root, ['health'])).stdout).toContain('pan health --repair state_missing');
  expect(project.exists('.planning/STATE.md')).toBe(false);
  expect((await panJson(project.root, ['health', '--repair', 'state_missing'])).json).toMatchObject({
    status: 'healthy',
    changed: ['.planning/STATE.md'],
  });
});

test('a project can be looked at before it has a planning folder', async () => {
  const { root } = createFolder();
  expect((await panJson(root, ['init', 'new-project'])).json).toMatchObject({
    planning_exists: false,
    is_brownfield: false,
  });
  expect((await panJson(root, ['state'])).json.error.code).toBe('no_planning');
});
