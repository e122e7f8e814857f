import { createFolder, createRepo } from '@pan/fixtures';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { pan } from './pan.ts';

const FILE = '.codex/agents/pan-planner.toml';
const SAVED = '.codex/pan-local-patches/agents/pan-planner.toml';
const lines = (words) => `${words.split(' ').join('\n')}\n`;
const UPDATED = { [FILE]: lines('a b c d NEW'), [`${SAVED}.base`]: lines('a b c d e') };

beforeEach(() => {
  vi.stubEnv('HOME', createFolder().root);
  for (const variable of ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'XDG_CONFIG_HOME']) vi.stubEnv(variable, undefined);
});
afterEach(() => vi.unstubAllEnvs());

test('edits from several updates join the new version, whatever their line endings', async () => {
  const project = createRepo({
    ...UPDATED,
    [SAVED]: lines('MINE b c d e').replaceAll('\n', '\r\n'),
    [`${SAVED}.2`]: lines('a b ALSO d e'),
    [`${SAVED}.2.base`]: lines('a b c d e'),
  });
  expect((await pan(project.root, ['patches', '--dry-run'])).stdout).toContain('Would merge');
  expect(project.git('status', '--porcelain')).toBe('');

  expect((await pan(project.path('.codex'), ['patches'])).exitCode).toBe(0);
  expect(project.read(FILE)).toBe(lines('MINE b ALSO d NEW'));
  expect(project.exists('.codex/pan-local-patches')).toBe(false);
  expect((await pan(project.root, ['patches'])).stdout).toContain('No edits');
});

test.each([
  [{ [SAVED]: lines('a b c d MINE') }, 'the same lines'],
  [{ [SAVED]: lines('MINE b c d e'), [FILE]: null }, 'no longer has'],
])('what cannot be merged is named, and nothing changes (%#)', async (files, cause) => {
  const project = createRepo(UPDATED);
  project.commit('Edit', files);
  expect(await pan(project.root, ['patches'])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(cause) });
  expect(project.git('status', '--porcelain')).toBe('');
});

test("a file of the user's own that PAN displaced is no edit", async () => {
  const project = createRepo({ [FILE]: 'From PAN', [SAVED]: 'Mine' });
  expect((await pan(project.root, ['patches'])).exitCode).toBe(0);
  expect(project.git('status', '--porcelain')).toBe('');
});
