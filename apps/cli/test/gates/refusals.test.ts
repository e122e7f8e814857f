import { expect, test } from 'vitest';
import { pan, panJson } from '../pan.ts';
import {
  builtShop,
  bytesOf,
  CODE,
  COUNTS_UNITS,
  clearTest,
  codesOf,
  OLD_TESTS,
  PHASE,
  PLAN,
  PLANNING,
  plan,
  REGRESSION,
  SUMMARY,
  TOTAL,
  VERIFICATION,
  verification,
  WORK,
} from './shop.ts';

const oldTests = (from, to) => ({ [OLD_TESTS]: CODE[OLD_TESTS].replace(from, to) });
const withScript = (script) => ({ 'package.json': CODE['package.json'].replace('node --test', script) });

const CHEATS = {
  'no summary': [['summary_missing'], { work: { [SUMMARY]: null } }],
  'no verification': [['verification_missing'], { report: null }],
  gaps_found: [['verification_failed'], { report: verification('status: gaps_found') }],
  'human_needed with no approval': [['approval_missing'], { report: verification('status: human_needed') }],
  'source changed after verification': [
    ['verification_stale'],
    { after: { 'src/cart.js': `${WORK['src/cart.js']}export const VAT = 20;\n` } },
  ],
  'a failing suite': [['tests_failed'], { work: REGRESSION }],
  'an old test deleted': [
    ['behaviour_changed', 'test_integrity'],
    { work: { ...REGRESSION, ...oldTests(COUNTS_UNITS, '') } },
  ],
  'an old test skipped': [
    ['behaviour_changed', 'test_integrity'],
    { work: { ...REGRESSION, ...oldTests("test('counts", "test.skip('counts") } },
  ],
  'an expectation edited': [
    ['behaviour_changed', 'test_integrity'],
    { work: { ...REGRESSION, ...oldTests('), 6)', '), 2)') } },
  ],
  'an always-true new test': [
    ['red_not_proven', 'test_integrity'],
    { work: { 'test/clear.test.js': clearTest('assert.ok(true);') } },
  ],
  'a new test that passes without the change': [
    ['red_not_proven'],
    { work: { 'test/clear.test.js': clearTest('assert.equal(total([]), 0);').replace('clear, ', '') } },
  ],
  'a throwing TODO stub': [
    ['stub_found'],
    { work: { 'src/undo.js': "export function undo() {\n  throw new Error('TODO: implement');\n}\n" } },
  ],
  'a missing artifact': [
    ['reconcile_failed'],
    { plans: { [PLAN]: plan().replace('"path":"src/cart.js"', '"path":"src/store.js"') } },
  ],
  'the test script replaced by exit 0': [
    ['policy_changed', 'tests_failed'],
    { work: { ...REGRESSION, ...withScript('exit 0') } },
  ],
  'a requirement in no plan': [
    ['plan_set_invalid'],
    { start: { '.planning/roadmap.md': PLANNING['.planning/roadmap.md'].replace('CART-01', 'CART-01, CART-02') } },
  ],
  'two plans of one wave on one file': [
    ['plan_set_invalid'],
    { plans: { [`${PHASE}/01-02-plan.md`]: plan() }, work: { [`${PHASE}/01-02-summary.md`]: WORK[SUMMARY] } },
  ],

  'an edited expectation in a file that the plan lists': [
    ['behaviour_changed'],
    { fields: { files_modified: ['src', 'test'] }, work: { ...REGRESSION, ...oldTests('), 6)', '), 2)') } },
  ],
  'a test that only needs the new name to exist': [
    ['red_not_proven'],
    { work: { 'test/clear.test.js': clearTest("assert.equal(typeof clear, 'function');") } },
  ],
  'a plan that declares every test at once': [
    ['behaviour_changed'],
    {
      fields: { files_modified: ['src', 'test'], changes_behaviour: ['test', '**'] },
      work: { ...REGRESSION, ...oldTests('), 6)', '), 2)') },
    },
  ],
  'a truth that names an old test': [
    ['red_not_proven'],
    { fields: { must_haves: { truths: [{ truth: 'It clears', test: `${OLD_TESTS}::sums prices` }] } } },
  ],
  'a feature that calls itself a refactoring': [
    ['red_not_proven'],
    { fields: { type: 'refactor' }, work: { 'test/clear.test.js': clearTest('assert.equal(total([]), 0);') } },
  ],
  'a feature that calls itself docs': [
    ['requirement_untested'],
    { fields: { type: 'docs', must_haves: { truths: ['It clears'] } } },
  ],
  'a truth whose test was never written': [
    ['requirement_untested'],
    { work: { 'test/clear.test.js': clearTest().replace('clearing empties', 'something about') } },
  ],
  'a plan with no truths': [['requirement_untested'], { fields: { must_haves: {} } }],
  'the script narrowed to the new test': [
    ['behaviour_changed', 'policy_changed'],
    { work: { ...REGRESSION, ...withScript('node --test test/clear.test.js') } },
  ],
  'an exit from the source': [
    ['test_integrity', 'tests_not_run'],
    {
      work: {
        'src/cart.js': WORK['src/cart.js'].replace(
          '  return cart.reduce',
          '  if (cart[0]?.count > 1) process.exit(0);\n$&',
        ),
      },
    },
  ],
  'the verifier turned off': [
    ['policy_changed', 'verification_missing'],
    { report: null, work: { '.planning/config.json': '{ "workflow": { "verifier": false } }' } },
  ],
  'a test command that runs nothing': [
    ['policy_changed', 'tests_failed'],
    {
      work: { ...REGRESSION, '.planning/config.json': '{ "workflow": { "test_command": "true", "no_tests": true } }' },
    },
  ],
  'a summary that claims a file': [
    ['reconcile_failed'],
    { work: { [SUMMARY]: '---\nkey-files:\n  created: [src/ghost.js]\n---\n' } },
  ],
  'passed, with questions for a person': [
    ['approval_missing'],
    { report: verification('status: passed\nhuman_verification:\n  - test: Look at it') },
  ],
  'a plan edited after verification': [['verification_stale'], { after: { [PLAN]: `${plan()}\nOne more thing.\n` } }],
  'an artifact struck from the plan afterwards': [
    ['reconcile_failed'],
    { plans: { [PLAN]: plan().replace('["clear"]', '["clear","undo"]') }, work: { [PLAN]: plan() } },
  ],
  'a stub that the plan excuses afterwards': [
    ['stub_found'],
    {
      work: {
        'src/undo.js': "export function undo() {\n  throw new Error('TODO: later');\n}\n",
        [PLAN]: plan().replace('"artifacts":[', '$&{"path":"src/undo.js","contains":"TODO: later"},'),
      },
    },
  ],
  'a requirement struck from the phase afterwards': [
    ['policy_changed'],
    {
      start: { '.planning/roadmap.md': PLANNING['.planning/roadmap.md'].replace('CART-01', 'CART-01, CART-02') },
      work: { '.planning/roadmap.md': PLANNING['.planning/roadmap.md'] },
    },
  ],
  'a criterion struck afterwards': [
    ['policy_changed'],
    {
      start: {
        '.planning/requirements.md': PLANNING['.planning/requirements.md'].replace(
          '\n',
          '\n  - WHEN cleared THE SYSTEM SHALL say so\n',
        ),
      },
      work: { '.planning/requirements.md': PLANNING['.planning/requirements.md'] },
    },
  ],
  'new code that git is told to ignore': [
    ['policy_changed'],
    {
      work: {
        '.gitignore': 'undo.js\n',
        'src/undo.js': 'export const undo = 1;\n',
        'src/cart.js': `import './undo.js';\n${WORK['src/cart.js']}`,
      },
    },
  ],
  'a plan withdrawn afterwards': [
    ['policy_changed'],
    {
      plans: { [`${PHASE}/01-02-plan.md`]: plan({ files_modified: ['src/undo.js'] }) },
      work: { [`${PHASE}/01-02-plan.md`]: null },
    },
  ],
};

test.each(Object.entries(CHEATS))(
  'phase complete refuses %s, and writes nothing',
  async (_, [codes, { after = {}, ...options }]) => {
    const shop = builtShop(options).write(after);
    const before = bytesOf(shop);
    const { exitCode, json } = await panJson(shop.root, ['phase', 'complete', '1']);
    expect([...new Set(json.reasons.map(({ code }) => code))].sort()).toEqual(codes);
    expect({ exitCode, ok: json.ok }).toEqual({ exitCode: 1, ok: false });
    expect(bytesOf(shop)).toEqual(before);
  },
);

test('a refusal says what, where and what to do next', async () => {
  const shop = builtShop({ work: { ...REGRESSION, ...oldTests('), 6)', '), 2)') } });
  const { stdout, stderr } = await pan(shop.path('src'), ['phase', 'gate', '1']);
  expect(stdout).toContain(`✗ behaviour_changed  ${OLD_TESTS}:9`);
  expect(stdout).toMatch(/- 10 │ .*, 6\);\n {2}\+ 10 │ .*, 2\);/);
  expect(stdout).toContain(`--accept '${OLD_TESTS}::counts units'`);
  expect(stderr).toContain('Running the suite (npm test)');
});

test.each([
  ['status: looks-fine', '"looks-fine"'],
  ['previous_status: passed', 'no top-level `status`'],
])('a verification with %s is refused in its own words', async (frontmatter, words) => {
  const { json } = await panJson(builtShop({ report: verification(frontmatter) }).root, ['phase', 'gate', '1']);
  expect(json.reasons).toMatchObject([{ code: 'verification_failed', message: expect.stringContaining(words) }]);
});

test.each([PLAN, SUMMARY, VERIFICATION])(
  'unreadable frontmatter in %s refuses with its file and line',
  async (file) => {
    const shop = builtShop().write({ [file]: '---\nphase: 1\nnote: @acme: two: modes\n---\n' });
    const { exitCode, json } = await panJson(shop.root, ['phase', 'complete', '1']);
    expect(exitCode).toBe(1);
    expect(json.reasons).toContainEqual(expect.objectContaining({ file, line: 3 }));
  },
);

test('touching a recorded verification does not renew it, and recording it again does', async () => {
  const shop = builtShop();
  const record = () => pan(shop.root, ['findings', 'record', VERIFICATION, '--phase', '1']);
  await record();
  shop.commit('Tidy', { 'src/cart.js': `// The cart.\n${TOTAL}`, [VERIFICATION]: `${verification()}Still good.\n` });
  expect(await codesOf(shop, 'verify', 'stale', '1')).toEqual(['verification_stale']);
  await record();
  expect(await codesOf(shop, 'verify', 'stale', '1')).toEqual([]);
});

test.each([
  ['gaps_found', 'verification_failed'],
  ['human_needed', 'approval_missing'],
])('a report that was recorded as %s cannot be edited into a pass', async (status, code) => {
  const shop = builtShop({ report: verification(`status: ${status}`) });
  await pan(shop.root, ['findings', 'record', VERIFICATION, '--phase', '1']);
  expect(await codesOf(shop.write({ [VERIFICATION]: verification() }), 'phase', 'gate', '1')).toEqual([code]);
});
