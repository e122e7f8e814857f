import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { Repo, Workbench } from '../src/index.ts';

const withBench = async (project, work) => Workbench.use(await Repo.open(project.root), work);
const LONG = 'a line that makes this file recognisable\n'.repeat(5);

test('a snapshot holds edits and untracked files, but nothing ignored or installed', async () => {
  const project = createRepo({ '.gitignore': 'dist/\n*.log\n', edited: '1', gone: 'x', old: LONG });
  project.write({ edited: '2', gone: null, old: null, moved: LONG, 'new/file': '\uFEFFhi', 'new/a.log': '' });
  project.write({ 'dist/out.js': '', 'node_modules/dep/index.js': '' });
  await withBench(project, async (bench) => {
    const head = await bench.snapshot();
    expect((await bench.diff(await bench.tree('HEAD'), head)).map(({ status, path }) => `${status} ${path}`)).toEqual([
      'modified edited',
      'deleted gone',
      'renamed moved',
      'added new/file',
    ]);
    expect(await Promise.all(['edited', 'new/file', 'gone'].map((path) => head.read(path)))).toEqual([
      '2',
      'hi',
      undefined,
    ]);
    expect(await bench.ignored()).toEqual(['dist/', 'new/a.log', 'node_modules/']);
  });
});

test.each(['--assume-unchanged', '--skip-worktree'])('a snapshot sees an edit hidden by %s', async (flag) => {
  const project = createRepo({ file: 'before' });
  project.git('update-index', flag, 'file');
  project.write({ file: 'after!!' });
  expect(await withBench(project, async (bench) => (await bench.snapshot()).read('file'))).toBe('after!!');
});

test('the scratch folder shows one tree at a time, and the repository is never written', async () => {
  const project = createRepo({ a: '1', b: '1' }).write({ a: '2', c: '2' });
  const gitFolder = () => [
    readdirSync(project.path('.git'), { recursive: true }),
    readFileSync(project.path('.git/index')),
  ];
  const before = gitFolder();
  const root = await withBench(project, async (bench) => {
    const { root } = bench.scratch;
    const [base, head] = await Promise.all([bench.tree('HEAD'), bench.snapshot()]);
    await bench.scratch.show(head);
    expect(execFileSync('git', ['status', '--short'], { cwd: root, encoding: 'utf8' })).toBe('M  a\nA  c\n');
    for (const name of ['litter', 'kept', 'b']) writeFileSync(join(root, name), 'from a test');

    const edits = new Map(Object.entries({ a: base.entries.get('a'), c: undefined, 'd/e': 'text' }));
    await bench.scratch.show(await bench.edit(head, edits), ['kept']);
    expect(readdirSync(root).sort()).toEqual(['.git', 'a', 'b', 'd', 'kept']);
    expect(['a', 'b', 'd/e'].map((name) => readFileSync(join(root, name), 'utf8'))).toEqual(['1', '1', 'text']);
    return root;
  });
  expect(existsSync(root)).toBe(false);
  expect(gitFolder()).toEqual(before);
});

test('works before the first commit', async () => {
  await withBench(createRepo().write({ a: '1' }), async (bench) => {
    const head = await bench.snapshot();
    expect(await bench.diff(await bench.tree(undefined), head)).toEqual([{ status: 'added', path: 'a', oldPath: 'a' }]);
    await bench.scratch.show(head);
    expect(readFileSync(join(bench.scratch.root, 'a'), 'utf8')).toBe('1');
  });
});

test('a submodule is shown at the commit that the tree names, and uncommitted edits in it are reported', async () => {
  const library = createRepo({ 'lib.js': 'committed' });
  const project = createRepo({ a: '' });
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, 'vendor');
  project.write({ 'vendor/lib.js': 'edited' });
  await withBench(project, async (bench) => {
    await bench.scratch.show(await bench.snapshot());
    expect(readFileSync(join(bench.scratch.root, 'vendor/lib.js'), 'utf8')).toBe('committed');
    expect(await bench.dirtySubmodules()).toEqual(['vendor']);
  });
});
