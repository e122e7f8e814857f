import { describe, expect, test } from 'vitest';
import {
  checkDecisions,
  checkPlanSet,
  checkPlanStructure,
  checkReviewFocus,
  parsePlan,
  planSetOf,
  planWaves,
} from '../src/index.ts';
import { codes, KILN, plan, tree } from './tree.ts';

const parsed = (fields, body, number = 1) =>
  parsePlan(plan(fields.replaceAll('; ', '\n'), body), `04-glazing/04-0${number}-PLAN.md`);
const phases = [
  { id: '3', planIds: () => ['03-01'] },
  { id: '4', planIds: () => [] },
  { id: '5', planIds: () => ['05-01'] },
];
const checkSet = (plans, requirements = []) =>
  checkPlanSet({ phaseId: '4', plans, requirements, listedAt: { file: 'roadmap.md' }, phases });
const check = (...plans) => codes(checkSet(plans.map((fields, at) => parsed(fields, '', at + 1))));

describe('a plan set', () => {
  test.each([
    ['two waves', ['wave: 1; files_modified: [a]', 'wave: 2; depends_on: [04-01]; files_modified: [a]']],
    ['wave 0 and a bare plan number', ['wave: 0', 'wave: 1; depends_on: ["01"]']],
    ['other spellings of an id', ['wave: 1', 'wave: 2; depends_on: [04-01-PLAN.md, 4-1, 1]']],
    ['an earlier phase', ['wave: 1; depends_on: [03-01, 03-clay, 3, 02-07]']],
    ['no waves', ['files_modified: [a]', 'depends_on: [01]; files_modified: [a]']],
    ['a superseded plan', ['wave: 1; files_modified: [a]; status: superseded', 'wave: 1; files_modified: [a]']],
    [
      'a plan that closes gaps',
      [
        'wave: 1; files_modified: [a]',
        'wave: 1; gap_closure: true; depends_on: [01]',
        'wave: 1; gap_closure: true; files_modified: [a]',
      ],
    ],
  ])('holds with %s', (_, plans) => {
    expect(check(...plans)).toEqual([]);
  });

  test.each([
    ['error wave_overlap', ['wave: 1; files_modified: [./src/a]', 'wave: 1; files_deleted: [src//a]']],
    ['error wave_overlap', ['wave: 1; files_modified: [src/]', 'wave: 1; files_modified: [src/a]']],
    ['error dependency_cycle', ['depends_on: [03]', 'depends_on: [01]', 'depends_on: [02]']],
    ['error dependency_cycle', ['depends_on: [04-01]']],
    ['error missing_dependency', ['depends_on: [04-09]']],
    ['error missing_dependency', ['depends_on: [03-09]']],
    ['error future_dependency', ['depends_on: [05-01]']],
    ['error wave_order', ['wave: 1; depends_on: [02]', 'wave: 0', 'wave: 1; depends_on: [01]']],
    ['warning wave_late', ['wave: 1', 'wave: 3; depends_on: [01]']],
  ])('reports %s for %j', (problem, plans) => {
    expect(check(...plans)).toEqual([problem]);
  });

  test('covers the requirements of its phase', () => {
    expect(checkSet([parsed('requirements: [glz-01]')], ['GLZ-01', 'GLZ-02'])).toMatchObject([
      { code: 'requirement_uncovered', message: 'Requirement GLZ-02 is in no plan.', file: 'roadmap.md' },
    ]);
  });

  test('a second round of closing gaps may touch what the first did', () => {
    const gap = plan('wave: 1\ngap_closure: true\nfiles_modified: [a]');
    const { planning, project } = tree({
      ...KILN,
      'phases/01-clay/01-03-PLAN.md': gap,
      'phases/01-clay/01-04-PLAN.md': gap,
    });
    const problems = () => codes(checkPlanSet(planSetOf(planning, planning.phase('1'))));
    expect(problems()).toEqual(['error wave_overlap']);
    project.write({ '.planning/phases/01-clay/01-03-SUMMARY.md': '' });
    expect(problems()).toEqual([]);
  });

  test('does not call a plan missing that only cannot be read', () => {
    const { planning } = tree({ ...KILN, 'phases/01-clay/01-01-PLAN.md': plan('a: b: c') });
    expect(codes(checkPlanSet(planSetOf(planning, planning.phase('1'))))).not.toContain('error missing_dependency');
  });

  test('gives a plan with no wave the first that its dependencies allow', () => {
    expect([...planWaves('4', [parsed('depends_on: [02]'), parsed('wave: 2', '', 2)]).values()]).toEqual([3, 2]);
  });
});

describe('a verify command', () => {
  const problems = (command) =>
    codes(checkSet([parsed('', `<task><verify><automated>${command}</automated></verify></task>`)]));

  test.each([
    'npm test 2>&1 | tail -5',
    'npm test || true',
    'cd app &amp;&amp; npm test | head',
    'test -f a && echo OK || echo FAIL',
    'npm test; echo done',
    'for f in a b; do test -f $f; done || true',
    'npm test || exit 0',
    'echo ok',
  ])('%s cannot fail', (command) => {
    expect(problems(command)).toEqual(['warning verify_cannot_fail']);
  });

  test.each([
    'npm test',
    'set -o pipefail; npm test | tail',
    'tsc && npm test | tail',
    'npm test && echo OK',
    'npm test | tail -5 | grep -q passed',
    'grep -E "a|head" file',
    'npm test || { echo failed; exit 1; }',
    'rm -f out || true; npm test',
    'test $(ls | wc -l) -eq 2',
  ])('%s can fail', (command) => {
    expect(problems(command)).toEqual([]);
  });
});

const FIELDS =
  'phase: 04; plan: 01; type: execute; wave: 1; depends_on: []; files_modified: [a]; autonomous: true; must_haves:;   truths: [{ truth: t, test: "a::t" }]';
const TASK =
  '<task><name>n</name><files>a</files><action>a</action><verify>npm test<fails_when>it exits 1</fails_when></verify><done>d</done></task>\n';

test.each([
  [FIELDS, TASK, []],
  [FIELDS.replace('wave: 1; ', ''), TASK, ['error field_missing']],
  [FIELDS.replace('wave: 1', 'wave: one'), TASK, ['error field_invalid']],
  [FIELDS.replace(', test: "a::t"', ''), TASK, ['warning truth_untested']],
  [FIELDS, '', ['error tasks_missing']],
  [FIELDS, TASK.replace('<action>a</action>', ''), ['error task_incomplete']],
  [FIELDS, TASK.replace('it exits 1', 'TBD'), ['warning fails_when_missing']],
  [FIELDS, TASK.replace('npm test', 'npm test || true'), ['error verify_cannot_fail']],
  [FIELDS, `${TASK}<task type="checkpoint:decision"></task>`, ['error checkpoint_in_autonomous_plan']],
])('structure %#', (fields, body, expected) => {
  expect(codes(checkPlanStructure(parsed(fields, body)))).toEqual(expected);
});

describe('design decisions', () => {
  const design = {
    file: 'design.md',
    text: '### DD-1: Gas\n| DD-02 | Clay |\n- **DD-3** Glaze\n\nUnlike DD-4, which we dropped.',
  };

  test('a plan cites only those that are recorded', () => {
    expect(checkDecisions(design, [{ file: 'plan.md', text: 'DD-1, DD-2\nDD-4 and ADD-5' }])).toMatchObject([
      { code: 'decision_unrecorded', severity: 'error', file: 'plan.md', line: 2 },
      { code: 'decision_uncited', severity: 'warning', file: 'design.md', line: 3 },
    ]);
  });

  test('with no design, any citation is an error', () => {
    expect(codes(checkDecisions(undefined, [{ file: 'plan.md', text: 'DD-1' }]))).toEqual([
      'error decision_unrecorded',
    ]);
  });
});

describe('review focus', () => {
  const RISK = '- An empty glaze — Task 1, test `a.test.js::empty`\n';

  test.each([
    [RISK, []],
    ['- An empty glaze\n  - Task: 1\n  - Test: empty glaze\n', []],
    ['| Risk | Task | Test |\n|-|-|-|\n| Empty | 1 | empty glaze |\n', []],
    ['None — only text changes', []],
    ['None', ['error review_focus_unexplained']],
    ['', ['error review_focus_missing']],
    ['- An empty glaze, Task 1', ['error review_focus_unpinned']],
    [RISK.replace('Task 1', 'Task 2'), ['error review_focus_unpinned']],
    [RISK.repeat(6), ['error review_focus_too_long']],
  ])('%j', (section, expected) => {
    const text = plan('wave: 1', `${TASK}\n## Review Focus\n\n${section}\n<verification>\n- other\n</verification>`);
    expect(codes(checkReviewFocus({ file: 'plan.md', text }))).toEqual(expected);
  });
});
