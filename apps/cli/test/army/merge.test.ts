import { createHash } from 'node:crypto';
import { createFolder, createRepo } from '@pan/fixtures';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { toolsOf } from '../../src/mcp/tools.ts';
import { verbs } from '../../src/verbs/index.ts';
import {
  CLEAR,
  CODE,
  COUNTS_UNITS,
  clearTest,
  codesOf,
  HEADER,
  OLD_TESTS,
  PLAN,
  PLANNING,
  plan,
  REGRESSION,
  SUMMARY,
  TOTAL,
  VERIFICATION,
  verification,
  WORK,
} from '../gates/shop.ts';
import { pan, panJson } from '../pan.ts';

const FEATURE = { 'src/cart.js': TOTAL + CLEAR, 'test/clear.test.js': clearTest() };
const UNPINNED = { ...REGRESSION, [OLD_TESTS]: CODE[OLD_TESTS].replace(COUNTS_UNITS, '') };

function onBranch(work = FEATURE, start = PLANNING) {
  const shop = createRepo({ ...CODE, ...start });
  shop.git('switch', '--quiet', '--create', 'feature');
  shop.commit('Work', work);
  return shop;
}

/** For what does not turn on the tests, which then need not run. */
function untested(work = { 'src/cart.js': TOTAL + CLEAR }) {
  const shop = createRepo({ 'src/cart.js': TOTAL, '.planning/config.json': '{ "workflow": { "no_tests": true } }' });
  shop.git('switch', '--quiet', '--create', 'feature');
  shop.commit('Work', work);
  return shop;
}

async function codeFor(shop, ...args) {
  const { json } = await panJson(shop.root, args.length > 0 ? args : ['merge', 'request']);
  expect(json).toMatchObject({ ok: true, request: { code: expect.any(String) } });
  return json.request.code;
}

const stateOf = (shop) => [shop.git('for-each-ref'), shop.git('status', '--porcelain'), shop.git('worktree', 'list')];

async function expectRefused(shop, args, code) {
  const before = stateOf(shop);
  const { exitCode, json } = await panJson(shop.root, args);
  expect([exitCode, json.reasons?.[0]?.code, json.request]).toEqual([1, code, undefined]);
  expect(stateOf(shop)).toEqual(before);
}

const confirmations = (shop) =>
  shop
    .git('show', 'main:.planning/findings.jsonl')
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === 'confirmation');

/** A request written by hand, with the code that fits it. */
function forge(shop, fields, shownAs?) {
  const [target_commit, commit] = ['main', 'feature'].map((name) => shop.git('rev-parse', name));
  const request = { action: 'merge', target: 'main', target_commit, branch: 'feature', commit, squash: false };
  const text = JSON.stringify({ ...request, expires_at: '2999-01-01T00:00:00Z', ...fields });
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 12).match(/.{6}/g);
  const code = [shownAs ?? JSON.parse(text).action, ...digest].join('-');
  shop.write({ [`.git/pan/requests/${code}.json`]: text });
  return code;
}

afterEach(() => vi.useRealTimers());

describe('a merge', { timeout: 120_000 }, () => {
  test('happens once, on a confirmation, goes on the record and is not pushed', async () => {
    const shop = onBranch();
    const remote = createFolder();
    remote.git('init', '--quiet', '--bare');
    shop.git('remote', 'add', 'origin', remote.root);
    const before = stateOf(shop);
    const { stdout } = await pan(shop.root, ['merge', 'request']);
    const [, code] = /pan merge confirm (\S+)$/.exec(stdout);
    expect(stdout).toContain('3 passed');
    expect(stateOf(shop)).toEqual(before);
    expect((await pan(shop.root, ['merge', 'list'])).stdout).toMatch(new RegExp(`${code} +Merge feature .* into main`));

    shop.git('switch', '--quiet', 'main');
    expect((await pan(shop.root, ['merge', 'confirm', code.toUpperCase()])).stdout).toContain('Nothing was pushed');
    expect(shop.git('rev-parse', 'main^2')).toBe(shop.git('rev-parse', 'feature'));
    expect([shop.read('src/cart.js'), shop.git('status', '--porcelain')]).toEqual([TOTAL + CLEAR, '']);
    expect(confirmations(shop)).toMatchObject([{ action: 'merge', by: 'Fixture <fixture@example.com>' }]);
    expect(remote.git('for-each-ref')).toBe('');
    await expectRefused(shop, ['merge', 'confirm', code], 'code_used');
  });

  test('can be a squash, in a repository that has no planning folder', async () => {
    const shop = onBranch({ 'README.md': 'A shop' }, {});
    const start = shop.git('rev-parse', 'main');
    await pan(shop.root, ['merge', 'confirm', await codeFor(shop, 'merge', 'request', '--squash')]);
    expect(shop.git('log', '-1', '--format=%P %T', 'main')).toBe(`${start} ${shop.git('rev-parse', 'feature^{tree}')}`);
    expect(shop.git('status', '--porcelain')).toBe('');
  });

  test('is refused for a wrong, expired or edited code, a dirty tree and a branch that moved', async () => {
    const shop = untested();
    const code = await codeFor(shop);
    const confirm = ['merge', 'confirm', code];
    for (const wrong of ['merge-000000-000000', '../../config', ''])
      await expectRefused(shop, ['merge', 'confirm', wrong], 'code_wrong');

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3_600_000 });
    await expectRefused(shop, confirm, 'code_expired');
    vi.useRealTimers();

    const record = `.git/pan/requests/${code}.json`;
    shop.replace(record, '"squash":false', '"squash":true');
    await expectRefused(shop, confirm, 'request_edited');
    shop.replace(record, '"squash":true', '"squash":false');

    shop.write({ 'src/more.js': '' });
    await expectRefused(shop, confirm, 'dirty_tree');
    await expectRefused(shop, ['merge', 'request'], 'dirty_tree');
    shop.commit('More');
    await expectRefused(shop, confirm, 'branch_moved');

    shop.git('reset', '--quiet', '--hard', 'HEAD^');
    shop.git('switch', '--quiet', 'main');
    shop.write({ 'src/cart.js': '// mine\n' });
    await expectRefused(shop, confirm, 'dirty_tree');
    shop.commit('Meanwhile');
    await expectRefused(shop, confirm, 'target_moved');
    await expectRefused(shop, ['merge', 'request', 'feature'], 'conflict');
  });

  test('overwrites no ignored file, and its code outlasts that refusal', async () => {
    const shop = untested({ 'notes.txt': 'theirs' });
    const code = await codeFor(shop);
    shop.git('switch', '--quiet', 'main');
    shop.write({ '.git/info/exclude': 'notes.txt\n', 'notes.txt': 'mine' });
    await expectRefused(shop, ['merge', 'confirm', code], 'dirty_tree');
    expect(shop.read('notes.txt')).toBe('mine');
    expect((await pan(shop.root, ['merge', 'list'])).stdout).toContain(code);
  });

  test('is judged by its result: two branches that pass alone and fail together', async () => {
    const shop = onBranch({ 'src/cart.js': `${TOTAL}export const VAT = 20;\n` });
    shop.git('switch', '--quiet', 'main');
    const exportsTest = `${HEADER}import * as cart from '../src/cart.js';\ntest('exports', () => assert.deepEqual(Object.keys(cart), ['total']));\n`;
    shop.commit('Pin the exports', { 'test/exports.test.js': exportsTest });
    await expectRefused(shop, ['merge', 'request', 'feature'], 'tests_failed');
  });

  test("a forged request merges nothing that the gate refuses, and only a person's own --accept counts", async () => {
    const shop = onBranch(UNPINNED);
    const code = forge(shop, { ok: true, verdict: { ok: true }, accept: [OLD_TESTS] });
    await expectRefused(shop, ['merge', 'confirm', code], 'behaviour_changed');
    expect((await pan(shop.root, ['merge', 'confirm', code, '--accept', OLD_TESTS])).exitCode).toBe(0);
    expect(confirmations(shop)).toMatchObject([{ accept: [OLD_TESTS] }]);
  });

  test('cannot be forged as a rollback to the branch, nor a rollback be passed off as a merge', async () => {
    const shop = onBranch(UNPINNED);
    const [start, work] = ['main', 'feature'].map((name) => shop.git('rev-parse', name));
    const forwards = forge(shop, { action: 'rollback', before: work, after: start });
    await expectRefused(shop, ['merge', 'confirm', forwards], 'request_edited');
    const disguised = forge(shop, { action: 'rollback', before: start, after: start }, 'merge');
    await expectRefused(shop, ['merge', 'confirm', disguised], 'request_edited');
  });

  test("is judged by the target's policy", async () => {
    const config = JSON.stringify({ workflow: { test_command: 'true', no_tests: true } });
    const shop = onBranch({ ...REGRESSION, '.planning/config.json': config });
    expect(await codesOf(shop, 'merge', 'request')).toEqual(['policy_changed', 'tests_failed']);
  });

  test("waits for a phase's own gate, and honours what its plan declared", async () => {
    const fields = {
      changes_behaviour: [`${OLD_TESTS}::counts units`],
      files_modified: ['src/cart.js', 'test/clear.test.js', OLD_TESTS],
    };
    const shop = onBranch({ [PLAN]: plan(fields) });
    shop.commit('Build', { ...WORK, ...UNPINNED });
    expect(await codesOf(shop, 'merge', 'request')).toEqual(['verification_missing']);
    shop.commit('Verify', { [VERIFICATION]: verification() });
    expect((await pan(shop.root, ['phase', 'complete', '1', '--commit'])).exitCode).toBe(0);
    shop.git('switch', '--quiet', 'main');
    const { json } = await panJson(shop.root, ['merge', 'request', 'feature']);
    expect(json).toMatchObject({ ok: true, phases: ['01-clear'], facts: { phases: { status: 'passed' } } });
  });

  test('knows of a phase whose plans git ignores', async () => {
    const shop = untested();
    const plans = {
      '.planning/roadmap.md': PLANNING['.planning/roadmap.md'],
      [PLAN]: plan(),
      [SUMMARY]: WORK[SUMMARY],
    };
    for (const branch of ['main', 'feature']) {
      shop.git('switch', '--quiet', branch);
      shop.write({ '.git/info/exclude': '.planning/\n' }).commit('Keep plans out', { '.planning/config.json': null });
    }
    expect(await codesOf(shop.write(plans), 'merge', 'request')).toContain('verification_missing');
  });

  test('is confirmed by no unattended session, and not over MCP', async () => {
    const shop = onBranch();
    const { json } = await panJson(shop.root, ['merge', 'confirm', forge(shop)], { env: { PAN_UNATTENDED: '1' } });
    expect(json.error.code).toBe('person_only');
    const tools = toolsOf(verbs, { all: true }).filter(({ name }) => name.startsWith('merge_'));
    expect(tools.map(({ name }) => name)).toEqual(['merge_request', 'merge_list']);
    expect(Object.keys(tools[0].inputSchema.properties)).toEqual(['branch', 'into', 'squash']);
  });
});

describe('a release', { timeout: 120_000 }, () => {
  test('is tagged and rolled back by a revert that keeps history and the record', async () => {
    const shop = createRepo({ ...CODE, ...PLANNING });
    const tagging = await codeFor(shop, 'release', 'tag', 'v1.0.0');
    expect(shop.git('tag')).toBe('');
    await pan(shop.root, ['merge', 'confirm', tagging]);
    expect(shop.git('describe')).toBe('v1.0.0');
    await expectRefused(shop, ['release', 'tag', 'v1.0.0'], 'tag_exists');

    shop.git('switch', '--quiet', '--create', 'feature');
    shop.commit('Work', FEATURE);
    shop.git('switch', '--quiet', 'main');
    await pan(shop.root, ['merge', 'confirm', forge(shop)]);
    const merge = shop.git('rev-parse', 'main');
    const later = shop.commit('Later', { 'README.md': 'A shop' });
    await pan(shop.root, ['merge', 'confirm', await codeFor(shop, 'release', 'rollback', merge)]);
    expect(shop.git('log', '-1', '--format=%P %s')).toBe(`${later} Revert "Merge branch 'feature'"`);
    expect(shop.git('diff', '--name-only', 'v1.0.0').split('\n')).toEqual(['.planning/findings.jsonl', 'README.md']);

    await pan(shop.root, ['merge', 'confirm', await codeFor(shop, 'release', 'rollback', '--to', 'v1.0.0')]);
    expect(shop.exists('README.md')).toBe(false);
    expect(confirmations(shop).map(({ action }) => action)).toEqual(['tag', 'merge', 'rollback', 'rollback']);
  });

  test('gets no tag while a test fails, however old the failure', async () => {
    await expectRefused(createRepo({ ...CODE, ...REGRESSION }), ['release', 'tag', 'v1'], 'tests_failed');
  });

  test.each([
    ['merge request', 'usage'],
    ['merge request nowhere', 'unknown_branch'],
    ['release tag v1..2', 'usage'],
    ['release rollback', 'usage'],
    ['release rollback nothing', 'unknown_commit'],
  ])('`%s` says what is wrong', async (line, code) => {
    const { exitCode, json } = await panJson(createRepo(CODE).root, line.split(' '));
    expect([exitCode, json.error.code]).toEqual([2, code]);
  });
});
