import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { createFolder, createRepo } from '@pan/fixtures';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { commitsBetween, commitsSaying, commitTimes, Repo, Workbench } from '../src/index.ts';

const withBench = async (project, work) => Workbench.use(await Repo.open(project.root), work);
const isPosix = process.platform !== 'win32';
afterEach(() => vi.unstubAllEnvs());

test.runIf(isPosix)('whatever a file is called, every listing gives its name back', async () => {
  const part = fc.constantFrom(...'a| |\n|\r|\t|"|\'|\\|*|[x]|:(top)|-n|--output=x|字|A|R100|%x00'.split('|'));
  const name = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(''));
  const keepsNames = fc.asyncProperty(fc.uniqueArray(name, { minLength: 10, maxLength: 30 }), async (names) => {
    const project = createRepo({ first: '' });
    const files = Object.fromEntries(names.map((path) => [path, `holds ${path}`]));
    const repo = await Repo.open(project.write(files).root);
    const listings = await withBench(project, async (bench) => {
      const head = await bench.snapshot();
      expect(await Promise.all(names.map((path) => head.read(path)))).toEqual(Object.values(files));
      const changes = await bench.diff(await bench.tree('HEAD'), head);
      return [changes.map(({ path }) => path), await bench.filesHolding(head, ['holds']), await repo.uncommitted()];
    });
    await repo.commit('Add', names);
    const [{ files: logged }] = await repo.log({ after: ['HEAD~1'] });
    const [{ paths }] = await commitsBetween(repo, 'HEAD~1', ['HEAD']);
    const timed = [...(await commitTimes(repo.root, names)).keys()];
    for (const listing of [...listings, logged.map(({ path }) => path), paths, timed]) {
      expect(listing.toSorted()).toEqual(names.toSorted());
    }
  });
  await fc.assert(keepsNames, { seed: 1, numRuns: Number(process.env.PAN_FUZZ_RUNS ?? 2) });
});

test.runIf(process.platform === 'linux')('a snapshot has a file whose name is not UTF-8', async () => {
  const project = createRepo({ a: '' });
  writeFileSync(Buffer.from(project.path('café.js'), 'latin1'), 'text');
  expect(await withBench(project, async (bench) => (await bench.snapshot()).read('caf\uFFFD.js'))).toBe('text');
});

test("a user's settings and hooks change no answer, and the hooks do not run", async () => {
  const project = createRepo({ old: 'one\ntwo\n' });
  project.commit('Movéd', { old: null, moved: 'one\ntwo\n' });
  const home = createFolder({ 'hooks/post-index-change': '#!/bin/sh\necho > "$0.ran"\n' });
  chmodSync(home.path('hooks/post-index-change'), 0o755);
  const settings = [
    'color.ui always',
    'log.follow true',
    'log.showRoot false',
    'i18n.logOutputEncoding latin1',
    'protocol.file.allow never',
    `core.hooksPath ${home.path('hooks')}`,
  ];
  for (const setting of settings) project.git('config', '--file', home.path('config'), ...setting.split(/ (.*)/, 2));
  vi.stubEnv('GIT_CONFIG_GLOBAL', home.path('config'));

  const repo = await Repo.open(project.write({ fresh: '' }).root);
  expect(await repo.log({ touching: ['moved'] })).toHaveLength(1);
  expect(await commitsBetween(repo, null, ['HEAD'])).toMatchObject([{ paths: ['old'] }, { subject: 'Movéd' }]);
  expect(await commitsSaying(repo, 'HEAD', 'Mov')).toMatchObject([{ message: 'Movéd\n' }]);
  await withBench(project, async (bench) => {
    expect(await bench.filesHolding(await bench.snapshot(), ['two'])).toEqual(['moved']);
    await bench.scratch.show(await bench.snapshot());
  });
  expect(home.exists('hooks/post-index-change.ran')).toBe(false);
});

test('a replacement does not alter what a commit holds', async () => {
  const project = createRepo({ a: 'real' });
  const first = project.git('rev-parse', 'HEAD');
  project.git('replace', `${first}:a`, `${project.commit('Other', { a: 'other' })}:a`);
  expect(await withBench(project, async (bench) => (await bench.tree(first)).read('a'))).toBe('real');
});

test.each([
  ['a branch', [], 'Two\nOne\n', 'main\n'],
  ['a shallow clone of a tag', ['--depth=1', '--branch=v2'], 'Two\n', ''],
])('git in the scratch folder sees the history of %s, and no remote', async (_, flags, subjects, branch) => {
  const origin = createRepo();
  origin.commit('One', { a: '1' });
  origin.git('tag', '--annotate', '--message=Two', 'v2', origin.commit('Two', { a: '2' }));
  const project = createFolder();
  project.git('clone', '--quiet', ...flags, `file://${origin.root}`, '.');
  await withBench(project, async (bench) => {
    await bench.scratch.show(await bench.snapshot());
    const ask = (command) => execFileSync('git', command.split(' '), { cwd: bench.scratch.root, encoding: 'utf8' });
    const answers = ['log --format=%s', 'describe', 'branch --show-current', 'remote', 'status --short'].map(ask);
    expect(answers).toEqual([subjects, 'v2\n', branch, '', '']);
  });
});

test('trees are built and shown in a repository that uses SHA-256', async () => {
  const project = createFolder({ a: '1', b: '1' });
  project.git('init', '--quiet', '--object-format=sha256');
  await withBench(project, async (bench) => {
    await bench.scratch.show(await bench.snapshot());
    await bench.scratch.show(await bench.edit(await bench.snapshot(), new Map([['a', undefined]])));
    expect(execFileSync('git', ['ls-files'], { cwd: bench.scratch.root, encoding: 'utf8' })).toBe('b\n');
  });
});

test.runIf(isPosix)('a path with a line break, a missing git, an old one and a full disk are each named', async () => {
  const project = createRepo({ 'a\nb/file': '' });
  project.git('init', '--quiet', 'a\nb');
  await expect(Repo.open(project.path('a\nb'))).rejects.toMatchObject({ code: 'unusable_folder' });

  const repo = await Repo.open(project.root);
  const bin = createFolder();
  const useGit = (script) => {
    chmodSync(
      bin.write({ git: `#!/bin/sh\n[ "$1" = version ] && exec echo git version 2.9.5\n${script}\n` }).path('git'),
      0o755,
    );
    vi.stubEnv('PATH', `${bin.root}${delimiter}/bin`);
  };
  // An old rev-parse prints the options that it does not know.
  useGit('printf "%s\\n" "$@"');
  await expect(Repo.open(project.root)).rejects.toMatchObject({ code: 'git_too_old' });
  useGit('echo usage >&2; exit 129');
  await expect(repo.log()).rejects.toMatchObject({ fix: expect.stringContaining('This is git 2.9, and PAN needs') });
  useGit('echo "error: No space left on device" >&2; exit 128');
  await expect(Workbench.use(repo, (bench) => bench.snapshot())).rejects.toMatchObject({ code: 'disk_full' });
  vi.stubEnv('PATH', createFolder().root);
  await expect(Repo.open(project.root)).rejects.toMatchObject({ code: 'git_missing' });
});
