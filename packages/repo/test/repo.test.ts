import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { Repo } from '../src/index.ts';

test('opens from a subfolder, and names the cause outside a repository', async () => {
  const project = createRepo({ 'src/a.js': '' });
  expect((await Repo.open(project.path('src'))).root).toBe(project.root);
  await expect(Repo.open(createFolder().root)).rejects.toMatchObject({ code: 'not_a_repository' });
  await expect(Repo.open(project.path('absent'))).rejects.toMatchObject({ code: 'no_such_folder' });
});

test('a revision that looks like an option or a range is only an unknown revision', async () => {
  const repo = await Repo.open(createRepo({ a: '' }).root);
  for (const revision of ['--all', '--output=x', '-n', '', 'main..HEAD', '^HEAD']) {
    expect(await repo.resolve(revision)).toBeUndefined();
  }
  expect(await repo.resolve('main')).toMatch(/^[0-9a-f]{40}$/);
});

test('the log lists commits oldest first with all their files', async () => {
  const project = createRepo();
  const repo = await Repo.open(project.root);
  expect(await repo.log()).toEqual([]);
  const first = project.commit('One', { 'a b': '1', other: '' });
  const empty = project.commit('Two');
  const third = project.commit('Three', { 'a b': null, 'é\n.txt': '' });
  expect((await repo.log({ after: [first] })).map(({ id }) => id)).toEqual([empty, third]);
  expect(await repo.log({ touching: ['a b'] })).toEqual([
    {
      id: first,
      parents: [],
      files: [
        { path: 'a b', status: 'added' },
        { path: 'other', status: 'added' },
      ],
    },
    {
      id: third,
      parents: [empty],
      files: [
        { path: 'a b', status: 'deleted' },
        { path: 'é\n.txt', status: 'added' },
      ],
    },
  ]);
});

test('a commit takes only the named paths and leaves the rest staged', async () => {
  const project = createRepo({ gone: '' });
  project.write({ mine: 'x', 'ours[1]': 'y', gone: null }).git('add', 'mine');
  const repo = await Repo.open(project.root);
  await repo.commit('--not an option', ['ours[1]', 'gone']);
  expect(project.git('show', '--format=%s', '--name-status')).toBe('--not an option\n\nD\tgone\nA\tours[1]');
  expect(await repo.uncommitted()).toEqual(['mine']);
});

test('a file that was staged and then deleted is nothing to commit', async () => {
  const project = createRepo({ a: '' });
  project.write({ brief: 'x' }).git('add', 'brief');
  const repo = await Repo.open(project.write({ brief: null }).root);
  expect(await repo.commit('Nothing', await repo.uncommitted())).toBeUndefined();
});

test('finds the default branch from another branch', async () => {
  const project = createRepo({ a: '' });
  project.git('branch', '--move', 'master');
  const repo = await Repo.open(project.root);
  await repo.switchBranch('feature');
  expect(await repo.currentBranch()).toBe('feature');
  expect(await repo.defaultBranch()).toEqual({ name: 'master', refs: ['refs/heads/master'] });
});
