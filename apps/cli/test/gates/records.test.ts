import { expect, test } from 'vitest';
import { pan, panJson } from '../pan.ts';
import {
  builtShop,
  bytesOf,
  codesOf,
  OLD_TESTS,
  PLAN,
  PLANNING,
  plan,
  plannedShop,
  REGRESSION,
  SECOND_PLAN,
  SECOND_WORK,
  SUMMARY,
  VERIFICATION,
  verification,
  WORK,
} from './shop.ts';

const json = async (shop, line) => (await panJson(shop.root, line.split(' '))).json;

test('next follows a phase from plan to gate, and status counts the files', async () => {
  const shop = plannedShop();
  const steps = [
    { [PLAN]: null },
    { [PLAN]: plan({ requirements: [] }) },
    { [PLAN]: plan() },
    WORK,
    ...['gaps_found', 'human_needed', 'passed'].map((status) => ({
      [VERIFICATION]: verification(`status: ${status}`),
    })),
  ];
  const actions = [];
  for (const files of steps) actions.push((await json(shop.write(files), 'next')).action);
  expect(actions).toEqual(['plan', 'plan', 'execute', 'verify', 'execute', 'approve', 'complete']);
  expect(await json(shop, 'progress')).toMatchObject({
    phases: [{ number: '01', plans: 1, summaries: 1, status: 'In Progress' }, { status: 'Pending' }],
    percent: 50,
    next: { command: 'pan phase complete 1 --commit' },
  });
});

test('a verify command that cannot fail refuses a plan until it is built', async () => {
  const task = '<task type="auto"><name>Clear</name><action>Write it.</action><verify>npm test | tail</verify></task>';
  const shop = plannedShop({ plans: { [PLAN]: plan() + task } });
  expect((await json(shop, 'verify plan-set 1')).reasons).toMatchObject([{ rule: 'verify_cannot_fail' }]);
  expect(await json(shop.write(WORK), 'verify plan-set 1')).toMatchObject({
    ok: true,
    warnings: [{ code: 'verify_cannot_fail' }],
  });
});

test('a brief holds the goal, the requirement, the plan and where to write', async () => {
  const { write, text } = await json(plannedShop(), 'brief pan-executor --phase 1 --plan 1');
  expect(write).toEqual([SUMMARY]);
  expect(text).toMatch(/A cart can be emptied.*- \*\*CART-01\*\*: .*<objective>/s);
  expect(text).not.toContain('knows its size');
});

test('test run records a regression against the baseline', async () => {
  const shop = builtShop({ work: REGRESSION });
  expect((await pan(shop.root, ['test', 'run', '--phase', '1', '--baseline'])).exitCode).toBe(0);
  const { exitCode, json: run } = await panJson(shop.root, ['test', 'run', '--phase', '1']);
  expect(exitCode).toBe(1);
  expect(JSON.parse(shop.read(run.file))).toMatchObject({
    command: 'npm test',
    exit_code: 1,
    head: shop.git('rev-parse', 'HEAD'),
    counts: { passed: 2, failed: 1 },
    regressions: [`${OLD_TESTS}::counts units`],
    baseline: { counts: { passed: 2, failed: 0 } },
  });
});

test('a criterion that no truth covers holds its requirement back, even under force', async () => {
  const criteria =
    '- [ ] **CART-01**: Empty\n  - WHEN cleared THE SYSTEM SHALL be empty\n  - WHEN cleared THE SYSTEM SHALL say so\n';
  const truths = [{ truth: 'Empties', covers: ['CART-01.1'], test: 'test/clear.test.js::clearing empties the cart' }];
  const shop = builtShop({ start: { '.planning/requirements.md': criteria }, fields: { must_haves: { truths } } });
  expect(await json(shop, 'requirements trace 1')).toMatchObject({
    ok: false,
    requirements: [{ criteria: [{ result: 'passed' }, { result: 'not_checked' }] }],
  });
  const { overridden } = await json(shop, 'phase complete 1 --force --reason late');
  expect(overridden).toMatchObject([{ code: 'requirement_untested', message: expect.stringContaining('CART-01.2') }]);
  expect(shop.read('.planning/requirements.md')).toBe(criteria);
});

test('verify-summary finds the files and commits that are not there', async () => {
  const shop = plannedShop();
  const commits = `## Task Commits\n\n- \`${shop.git('rev-parse', '--short', 'HEAD')}\`\n- \`abcdef1\`\n\n## Colours\n\n\`ff00ff00\`\n`;
  const { errors } = await json(shop.write({ [SUMMARY]: WORK[SUMMARY] + commits }), `verify-summary ${SUMMARY}`);
  expect(errors).toEqual([expect.stringContaining('test/clear.test.js'), expect.stringContaining('abcdef1')]);
});

test('a milestone ships only when its phases are complete and the suite passes', async () => {
  const shop = builtShop({ plans: SECOND_PLAN });
  const before = bytesOf(shop);
  expect(await codesOf(shop, 'milestone', 'complete', 'v1.0')).toEqual(['phase_incomplete']);
  expect(bytesOf(shop)).toEqual(before);

  shop.write({ '.planning/roadmap.md': PLANNING['.planning/roadmap.md'].replaceAll('[ ]', '[x]') });
  expect(await codesOf(shop, 'milestone', 'complete', 'v1.0')).toEqual(['summary_missing', 'verification_missing']);
  shop.commit('Regress', { ...SECOND_WORK, ...REGRESSION });
  expect(await codesOf(shop, 'milestone', 'complete', 'v1.0')).toEqual(['tests_failed']);
  shop.commit('Mend', WORK);
  expect(await codesOf(shop, 'milestone', 'complete', 'v1.0', '--commit')).toEqual([]);
  expect(shop.git('show', 'HEAD:.planning/milestones.md')).toContain('## v1.0');
});
