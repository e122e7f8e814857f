import { existsSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { panJson } from '../pan.ts';
import { answer, document, roadmap } from './kiln.ts';

const TREES = '.planning/counterfactuals/trees';

async function trying() {
  const project = createRepo({
    ...roadmap(['Kiln']),
    '.planning/phases/01-kiln/01-01-plan.md': document({ files_modified: ['kiln.js', 'gas.js'] }),
    '.gitignore': '*.log\n',
    'kiln.js': 'gas',
    'old.js': '',
  });
  const trial = await answer(project, 'whatif', 'prepare', '1', 'Fire ../with $(wood)');
  const inTree = relative(project.root, trial.worktree);
  const write = (files) =>
    project.write(Object.fromEntries(Object.entries(files).map(([file, text]) => [`${inTree}/${file}`, text])));
  return { project, trial, write, git: (...args) => project.git('-C', inTree, ...args) };
}

test('a trial leaves the project alone, and cleaning up keeps all of its work', async () => {
  const { project, trial, write, git } = await trying();
  expect(trial).toMatchObject({ name: '01-fire-with-wood', worktree: project.path(`${TREES}/01-fire-with-wood`) });
  write({ 'kiln.js': 'wood' });
  git('commit', '--all', '--message=Wood');
  write({
    'wood.js': 'oak',
    'old.js': null,
    'out/heat.log': '900',
    'node_modules/a/index.js': '',
    'clone/a.txt': 'mine',
  });
  git('init', '--quiet', 'clone');
  expect(project.git('status', '--porcelain')).toBe('');

  expect(await panJson(project.root, ['whatif', 'report', trial.name])).toMatchObject({
    exitCode: 1,
    json: {
      in_both: ['kiln.js'],
      only_in_trial: expect.arrayContaining(['old.js', 'wood.js']),
      only_in_plans: ['gas.js'],
    },
  });
  project.write({ [trial.report]: 'Keep the plan' });
  expect((await answer(project, 'whatif', 'report', trial.name)).ok).toBe(true);

  const { kept_branch, kept_files } = await answer(project, 'whatif', 'cleanup', trial.worktree);
  expect(existsSync(trial.worktree)).toBe(false);
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(project.git('diff', '--name-status', '--no-renames', 'main', kept_branch)).toBe(
    'M\tkiln.js\nD\told.js\nA\twood.js',
  );
  expect(['out/heat.log', 'clone/a.txt'].map((file) => readFileSync(join(kept_files, file), 'utf8'))).toEqual([
    '900',
    'mine',
  ]);
  expect([project.read('kiln.js'), project.read(trial.report)]).toEqual(['gas', 'Keep the plan']);

  const again = await answer(project, 'whatif', 'prepare', '1', 'fire with wood');
  expect(again.name).toBe(`${trial.name}-2`);
  expect(await answer(project, 'whatif', 'cleanup', again.name)).toMatchObject({ kept_branch: null, kept_files: null });
  expect(project.git('branch', '--list', again.branch)).toBe('');
});

test('cleaning up refuses every other path', async () => {
  const { project, trial } = await trying();
  const outside = createFolder({ 'mine.txt': 'mine' });
  project.git('worktree', 'add', '--quiet', '-b', 'mine', `${TREES}/mine`);
  project.git('worktree', 'add', '--quiet', '-b', 'pan-whatif/twin', `${TREES}-old/twin`);
  project.git('branch', 'pan-whatif/link');
  project.git('branch', 'pan-whatif/plain');
  project.write({
    [`${TREES}/plain/a.txt`]: '',
    [`${TREES}/${trial.name}x/a.txt`]: '',
    [`${TREES}/${trial.name}/src/a`]: '',
  });
  symlinkSync(outside.root, project.path(`${TREES}/link`));
  symlinkSync(trial.worktree, project.path('alias'));

  const inTrees = [
    'mine',
    'link',
    'plain',
    `${trial.name}x`,
    `${trial.name}/src`,
    `${trial.name}/..`,
    `link/../${trial.name}`,
  ];
  const others = ['', '.', '..', 'twin', 'link', 'alias', TREES, `${TREES}-old/twin`, outside.root];
  for (const path of [...inTrees.map((name) => `${TREES}/${name}`), ...others]) {
    const { exitCode, json } = await panJson(project.root, ['whatif', 'cleanup', path]);
    expect([exitCode, json.error?.code], path).toEqual([2, 'not_a_trial']);
  }
  expect([outside.read('mine.txt'), existsSync(trial.worktree)]).toEqual(['mine', true]);
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(4);
});

test('a worktree that has left its branch, or lies behind a link, stays', async () => {
  const { project, trial, git } = await trying();
  git('switch', '--quiet', '--detach');
  expect((await answer(project, 'whatif', 'cleanup', trial.name)).error.fix).toContain(`git switch ${trial.branch}`);
  git('switch', '--quiet', trial.branch);

  const elsewhere = createFolder();
  renameSync(project.path(TREES), elsewhere.path('trees'));
  symlinkSync(elsewhere.path('trees'), project.path(TREES));
  expect((await answer(project, 'whatif', 'cleanup', trial.name)).error.code).toBe('not_a_trial');
  expect(elsewhere.read(`trees/${trial.name}/kiln.js`)).toBe('gas');
});

test('if its work cannot be committed, the worktree stays', async () => {
  const { project, trial, write, git } = await trying();
  git('update-index', '--assume-unchanged', 'kiln.js');
  write({ 'kiln.js': 'wood' });
  expect((await answer(project, 'whatif', 'cleanup', trial.name)).error.code).toBe('unsaved_work');
  write({ 'wood.js': 'oak' });
  project.git('config', 'user.name', '');
  expect((await answer(project, 'whatif', 'cleanup', trial.name)).error.code).toBe('git_failed');
  expect(readFileSync(join(trial.worktree, 'kiln.js'), 'utf8')).toBe('wood');
});
