import { createRepo } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import { CODE, PLANNING, WORK } from '../gates/shop.ts';
import { ask, CLEAR_PLAN, CLEAR_SUMMARY, codes, writeForm } from './forms.ts';

const REQUIREMENTS = {
  'AREA-01': 'CART-01',
  'AREA-02': 'CART-02',
  'a trigger': 'the buyer clears a cart',
  'a response that a test can observe': 'show no line',
  'something goes wrong': 'the cart is empty already',
  'what the user gets instead': 'leave it empty',
};
const ROADMAP = { 'v1.0': 'v1.0', "The phase's name": 'Clear', 'AREA-01, AREA-03': 'CART-01' };
const shop = (files = {}) => createRepo({ ...CODE, ...PLANNING, ...files });
const check = (project, args) => ask(project, `verify document ${args}`);

test('the templates alone take a project from nothing to a completed phase', async () => {
  const project = createRepo(CODE);
  const nextIs = async (command) => expect((await ask(project, 'next')).command).toBe(command);
  const write = async (args, answers, edit) => {
    await writeForm(project, args, answers, edit);
    expect(await check(project, args), args).toMatchObject({ ok: true, warnings: [] });
  };
  await nextIs('/pan:new-project');
  await write('project');
  await write('standards');
  await write('requirements', REQUIREMENTS);
  await write('roadmap', ROADMAP);
  await nextIs('/pan:plan-phase 1');
  await write('context --phase 1');
  await write('assumptions --phase 1');
  await write('questions --phase 1');
  await write('research --phase 1', { 'The answer': 'Yes', 'A URL or a file': 'a.md', 'HIGH, MEDIUM or LOW': 'HIGH' });
  await write('design --phase 1');
  await write('plan --phase 1', { ...CLEAR_PLAN, 'What the executor has to follow, and why': 'DD-1' });
  expect(await ask(project, 'verify plan-set 1')).toMatchObject({ ok: true });
  await ask(project, 'commit Plan');
  await nextIs('/pan:exec-phase 1');
  project.write(WORK);
  await write('summary --phase 1', CLEAR_SUMMARY);
  await nextIs('/pan:verify-phase 1');
  const passed = { 'passed, gaps_found or human_needed': 'passed' };
  await write('verification --phase 1', passed, (text) => text.replace(/^gaps:.*?^---/ms, '---'));
  await ask(project, 'findings record .planning/phases/01-clear/01-verification.md --phase 1');
  expect(await ask(project, 'phase complete 1')).toMatchObject({
    completed: true,
    requirements_completed: ['CART-01'],
  });
  await nextIs('/pan:milestone-done');
});

test.each(['project', 'roadmap', 'context --phase 1', 'design --phase 1', 'plan --phase 1'])(
  'the %s is refused while it is missing or has blanks',
  async (args) => {
    const project = shop();
    const { file, text, exists } = await ask(project, `template ${args}`);
    if (!exists) expect(codes(await check(project, args))).toEqual(['document_missing']);
    project.write({ [file]: text });
    expect(codes(await check(project, args))).toEqual(['blank_left']);
  },
);

describe('a roadmap', () => {
  test.each([
    ['requirement_unassigned', (text) => text.replace('CART-01', 'TBD')],
    ['phase_incomplete', (text) => text.replace(/^ {2}1\. .*\n/m, '')],
    [
      'requirement_repeated',
      (text) => text.replace(/### Phase 1.*?(?=## Progress)/s, (one) => one + one.replace('1:', '2:')),
    ],
  ])('is refused with %s', async (code, edit) => {
    const project = createRepo(CODE);
    await writeForm(project, 'requirements', REQUIREMENTS);
    await writeForm(project, 'roadmap', ROADMAP, edit);
    expect(codes(await check(project, 'roadmap'))).toEqual([code]);
  });
});

describe('a plan', () => {
  const withTasks = (count) => (text) => text.replace(/<task type.*<\/task>\n/s, (task) => task.repeat(count));

  test.each([
    ['plan_too_large', withTasks(5)],
    ['review_focus_missing', (text) => text.replace('## Review Focus', '## Risks')],
    ['section_missing', (text) => text.replace(/## Plan Decisions.*/s, '')],
    ['decision_unrecorded', (text) => `${text}- Locked: DD-4\n`],
    ['invalid_frontmatter', (text) => text.replace('wave: 1', 'wave: [')],
  ])('is refused with %s', async (code, edit) => {
    const project = shop();
    await writeForm(project, 'plan --phase 1', CLEAR_PLAN, edit);
    expect(codes(await check(project, 'plan --phase 1'))).toEqual([code]);
  });

  test('for a validation rule is asked for a property test, in the library that the project has', async () => {
    const project = shop({
      'package.json': '{ "devDependencies": { "fast-check": "4" } }',
      '.planning/requirements.md':
        '## v1 Requirements\n\n- [ ] **CART-01**: Counts\n  - WHEN a count is less than 1 THE SYSTEM SHALL refuse it\n',
    });
    expect((await ask(project, 'brief pan-planner --phase 1')).text).toMatch(/library: fast-check.*- CART-01\.1: /s);
    const file = await writeForm(project, 'plan --phase 1', CLEAR_PLAN);
    expect((await check(project, 'plan --phase 1')).warnings).toMatchObject([{ code: 'property_missing' }]);
    project.write({
      [file]: project.read(file).replace('<action>', '<action>Test the property for generated counts. '),
    });
    expect((await check(project, 'plan --phase 1')).warnings).toEqual([]);
  });

  test('gives a validation table, which refuses a task that nothing checks', async () => {
    const project = shop();
    const file = await writeForm(project, 'plan --phase 1', CLEAR_PLAN);
    const written = await ask(project, 'validation 1');
    expect(written.exitCode).toBe(0);
    expect(project.read(written.file)).toMatch(/\| CART-01 \| node --test \|\n.*::clearing empties the cart \|/);
    project.write({ [file]: project.read(file).replace(/<verify>.*<\/verify>/, '') });
    expect(await ask(project, 'validation 1')).toMatchObject({ exitCode: 1, unchecked: ['01-01 task 1: None'] });
  });

  test.each([
    [1, {}, '', { lean: true, plan_checks: 2, phase_tests: false, review: 'standard', fix_rounds: 1 }],
    [5, {}, '', { lean: false, phase_tests: true, fix_rounds: 2 }],
    [5, {}, ' --fast', { phase_tests: false, review: 'none', verifier: true }],
    [1, {}, ' --deep-review', { lean: true, review: 'deep' }],
    [1, { workflow: { ceremony: 'full' } }, '', { lean: false, plan_checks: 3 }],
    [1, { model_profile: 'quality' }, ' --skip-review', { ceremony: 'full', review: 'none', phase_tests: true }],
    [1, { workflow: { plan_check: false, nyquist_validation: true } }, '', { plan_checks: 0, validation: true }],
    [1, { branching_strategy: 'phase' }, '', { branch: expect.stringMatching(/^pan\/phase-01-/) }],
  ])('of %i tasks, under %j%s, gets its ceremony', async (tasks, config, flags, ceremony) => {
    const project = shop({ '.planning/config.json': JSON.stringify(config) });
    await writeForm(project, 'plan --phase 1', CLEAR_PLAN, withTasks(tasks));
    expect(await ask(project, `ceremony 1${flags}`)).toMatchObject(ceremony);
  });
});

test.each([
  ['complete', '- Rounding may differ — cost if wrong: high', ['status_mismatch']],
  ['DONE_WITH_CONCERNS', '- Rounding may differ', ['concern_unpriced']],
  ['DONE_WITH_CONCERNS', '- Rounding may differ\n  (**Cost if wrong:** medium)', []],
  ['DONE_WITH_CONCERNS', '- None of the dates are checked — cost if wrong: low', []],
  ['DONE_WITH_CONCERNS', '- None', ['status_mismatch']],
])('a summary that is %s with the concern %j', async (status, concern, expected) => {
  const project = shop();
  await writeForm(project, 'plan --phase 1', CLEAR_PLAN);
  await writeForm(project, 'summary --phase 1', CLEAR_SUMMARY, (text) =>
    text.replace('complete', status).replace(/(?<=## Concerns\n\n).*/, concern),
  );
  expect(codes(await check(project, 'summary --phase 1'))).toEqual(expected);
});

test('research takes five questions at most', async () => {
  const project = shop();
  await writeForm(project, 'questions', {}, (text) => text + [2, 3, 4, 5, 6].map((n) => `${n}. Why?\n`).join(''));
  expect(codes(await check(project, 'questions'))).toEqual(['too_many_questions']);
});

test('a verification cannot pass what it did not check', async () => {
  const project = shop({
    '.planning/phases/01-clear/01-verification.md': '---\nstatus: passed\nnot_checked: [The UI]\n---\n',
  });
  expect(codes(await check(project, 'verification --phase 1'))).toEqual(['passed_unchecked']);
});
