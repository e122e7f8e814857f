import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { bytesOf, PLANNING, plannedShop } from './gates/shop.ts';
import { pan, panJson } from './pan.ts';

test.each([
  ['check', 'not_a_repository', () => createFolder()],
  ['phase complete 1', 'not_a_repository', () => createFolder(PLANNING)],
  ['phase complete 7', 'unknown_phase'],
  ['phase approve 7', 'unknown_phase'],
  ['phase approve 1', 'nothing_to_approve'],
  ['check --base nowhere', 'unknown_base'],
  ['check --base=--all', 'unknown_base'],
  ['check', 'no_change'],
  ['check --cwd absent', 'no_such_folder'],
  ['state update Status Done --cwd absent', 'no_such_folder'],
  ['status --planning-dir=', 'usage'],
  ['--verison', 'usage'],
  ['check --bass main', 'usage'],
  ['check --format pdf', 'usage'],
  ['check extra', 'usage'],
  ['phase gate', 'usage'],
  ['phase finish 1', 'usage'],
  ['autodev run --host claude --max-usd lots', 'usage'],
  ['demo --dir .', 'folder_not_empty'],
])('%s: %s is one message and exit 2, with nothing written', async (line, code, create = plannedShop) => {
  const project = create();
  const before = bytesOf(project);
  const { exitCode, stdout, stderr } = await pan(project.root, line.split(' '));
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(/^pan: .+\n.+$/);
  expect((await panJson(project.root, line.split(' '))).json).toMatchObject({
    ok: false,
    error: { code, message: expect.any(String), fix: expect.any(String) },
  });
  expect(bytesOf(project)).toEqual(before);
});

test('help comes from the verb table', async () => {
  expect((await pan('.', [])).stdout).toContain('phase complete');
  expect((await pan('.', ['phase', '--help'])).stdout).not.toContain('autodev');
  expect((await pan('.', ['help', 'phase', 'gate'])).stdout).toContain(
    'Usage: pan phase gate <phase> [--accept TEST|PATH]',
  );
});
