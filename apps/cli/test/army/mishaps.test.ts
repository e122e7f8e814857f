import { chmodSync } from 'node:fs';
import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { PHASE, PLAN, PLANNING, plan, SUMMARY } from '../gates/shop.ts';
import { pan, panJson } from '../pan.ts';

// No test has to run in these projects.
const START = {
  ...PLANNING,
  '.planning/config.json': '{ "workflow": { "no_tests": true, "verifier": false, "mutation_gate": "off" } }',
  'a.txt': 'old\n',
  'gone.txt': 'old\n',
};
const stateOf = (shop) => [shop.git('for-each-ref'), shop.git('status', '--porcelain'), shop.read('a.txt')];
const codeFor = async (shop, ...args) => (await panJson(shop.root, args)).json.request.code;

function withDocsPhase() {
  const shop = createRepo(START);
  shop.commit('Plan', { [PLAN]: plan({ type: 'docs', files_modified: ['guide.md'], must_haves: {} }) });
  shop.commit('Build', { 'guide.md': 'A guide\n', [SUMMARY]: '---\nstatus: complete\n---\n' });
  return shop;
}

test('a merge that git cannot finish writing changes nothing, and its code still works', async () => {
  const shop = createRepo({ ...START, '.gitattributes': 'z.txt filter=disk\n' });
  // Stands in for a disk that fills up: the last file cannot be written in the project's own working tree.
  for (const [key, value] of Object.entries({ smudge: 'test ! -e .git/full && cat', clean: 'cat', required: 'true' }))
    shop.git('config', `filter.disk.${key}`, value);
  shop.git('switch', '--quiet', '--create', 'feature');
  shop.commit('Work', { 'a.txt': 'new\n', 'gone.txt': null, 'new/b.txt': 'new\n', 'z.txt': 'new\n' });
  shop.git('switch', '--quiet', 'main');
  const confirm = ['merge', 'confirm', await codeFor(shop, 'merge', 'request', 'feature')];
  const before = stateOf(shop.write({ '.git/full': '' }));
  expect((await panJson(shop.root, confirm)).json.error.message).toContain('z.txt');
  expect(stateOf(shop)).toEqual(before);
  expect((await pan(shop.write({ '.git/full': null }).root, confirm)).exitCode).toBe(0);
  expect(shop.read('a.txt')).toBe('new\n');
});

test('a tag that git refuses moves no branch', async () => {
  const shop = createRepo(START);
  shop.git('tag', 'v1');
  const [code, before] = [await codeFor(shop, 'release', 'tag', 'v1/final'), stateOf(shop)];
  expect((await panJson(shop.root, ['merge', 'confirm', code])).json.error.message).toContain('v1/final');
  expect(stateOf(shop)).toEqual(before);
});

test('a completion whose commit was refused is committed whole by the same command', async () => {
  const shop = withDocsPhase().write({ '.git/hooks/pre-commit': '#!/bin/sh\nexit 1\n' });
  chmodSync(shop.path('.git/hooks/pre-commit'), 0o755);
  const complete = ['phase', 'complete', '1', '--commit'];
  expect((await panJson(shop.root, complete)).json.error.fix).toContain('Everything else is done');
  expect((await pan(shop.write({ '.git/hooks/pre-commit': null }).root, complete)).exitCode).toBe(0);
  expect(shop.git('status', '--porcelain')).toBe('');
});

test("a merge is refused if the branch has dropped a complete phase's findings from the ledger", async () => {
  const shop = createRepo(START);
  shop.git('switch', '--quiet', '--create', 'feature');
  shop.commit('Plan', { [PLAN]: plan({ type: 'docs', files_modified: ['guide.md'], must_haves: {} }) });
  shop.commit('Build', { 'guide.md': 'A guide\n', [SUMMARY]: '---\nstatus: complete\n---\n' });
  await pan(shop.root, ['verify', 'plan-set', '1']);
  await pan(shop.root, ['phase', 'complete', '1', '--commit']);
  shop.replace('.planning/findings.jsonl', /.*\n/, '').commit('Tidy');
  const { json } = await panJson(shop.root, ['merge', 'request']);
  expect(json.reasons).toMatchObject([{ code: 'finding_open', message: expect.stringContaining('lost 1 line') }]);
});

test('odd names stay text in git, in commands to paste and in lists', async () => {
  const branch = `é/"it's"<b>$(x)`;
  const shop = withDocsPhase();
  shop.git('switch', '--quiet', '--create', branch);
  shop.commit('More', { '--all': '1', 'two\nlines\u001b[2J.txt': '2' });
  const scope = (await pan(shop.root, ['review', 'scope', '1'])).stdout;
  expect(scope).toMatch(/^added +two lines \[2J\.txt +in no summary$/m);
  shop.git('switch', '--quiet', '--create', 'feature');
  shop.commit('Work', { 'a.txt': 'new\n', [`${PHASE}/notes.txt`]: '' });
  const code = await codeFor(shop, 'merge', 'request', '--into', branch);
  expect((await pan(shop.root, ['merge', 'confirm', code])).stdout).toContain(`origin 'é/"it'\\''s"<b>$(x)'`);
  expect(shop.git('show', `${branch}:a.txt`)).toBe('new');
});
