import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRepo } from '@pan/fixtures';
import { openProject } from '@pan/workflow';
import { expect, test } from 'vitest';
import { cleanUpWorktrees, createTaskWorktree, listWorktrees, removeTaskWorktree } from '../src/index.ts';
import { START } from './scripted.ts';

async function stage() {
  const repo = createRepo({ ...START, '.gitignore': '.planning/\n.claude/\n' }).write({
    '.mcp.json': '{}',
    '.claude/pan/manifest.json': '{}',
    '.claude/pan/node_modules/@pan/cli/pan.cjs': 'runtime',
  });
  return [repo, await openProject({ cwd: repo.root })];
}

test("a worktree has the plans and the host's files, and an unused one leaves nothing behind", async () => {
  const [repo, project] = await stage();
  const [first, second] = [
    await createTaskWorktree(project, 'Fix: the $(login)'),
    await createTaskWorktree(project, 'fix the login'),
  ];
  expect([first.branch, second.branch]).toEqual(['army/fix-the-login', 'army/fix-the-login-2']);
  for (const file of ['.planning/roadmap.md', '.mcp.json', '.claude/pan/node_modules/@pan/cli/pan.cjs'])
    expect(repo.read(`.pan/worktrees/fix-the-login/${file}`)).toBe(repo.read(file));
  expect((await listWorktrees(project)).map(({ branch }) => branch)).toEqual([first.branch, second.branch]);
  expect(repo.git('status', '--short')).toBe('?? .mcp.json');

  expect((await cleanUpWorktrees(project)).deleted_branches).toEqual([first.branch, second.branch]);
  expect([repo.exists('.pan'), repo.git('branch'), repo.git('worktree', 'list').includes('\n')]).toEqual([
    false,
    '* main',
    false,
  ]);
});

test('removal keeps all work until it is merged, even by a squash', async () => {
  const [repo, project] = await stage();
  const { worktree_path, branch } = await createTaskWorktree(project, 'task');
  writeFileSync(join(worktree_path, 'work.js'), 'uncommitted');
  writeFileSync(join(worktree_path, '.planning/summary.md'), 'ignored');
  expect(await removeTaskWorktree(project, worktree_path, branch)).toMatchObject({ kept_branches: [branch] });
  expect(repo.git('diff', '--name-only', 'main', branch)).toBe('work.js');
  expect(repo.read('.planning/autodev/kept/task/summary.md')).toBe('ignored');

  repo.git('merge', '--squash', branch);
  repo.git('commit', '-m', 'Squashed');
  expect((await cleanUpWorktrees(project)).deleted_branches).toEqual([branch]);
});

test('commits made on a detached HEAD get a branch', async () => {
  const [repo, project] = await stage();
  const { worktree_path } = await createTaskWorktree(project, 'task');
  repo.git('-C', worktree_path, 'switch', '--detach');
  writeFileSync(join(worktree_path, 'work.js'), 'detached');
  const { kept_branches } = await cleanUpWorktrees(project);
  expect(repo.git('show', `${kept_branches[0]}:work.js`)).toBe('detached');
});

test('removes nothing that is not one of its worktrees', async () => {
  const [repo, project] = await stage();
  repo.write({ '.pan/worktrees/by-hand/mine.txt': 'mine' });
  for (const path of [repo.root, repo.path('.pan/worktrees/by-hand')])
    await expect(removeTaskWorktree(project, path)).rejects.toMatchObject({ code: 'not_removable' });
  expect(repo.read('.pan/worktrees/by-hand/mine.txt')).toBe('mine');
});
