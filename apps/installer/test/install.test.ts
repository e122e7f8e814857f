import { rmSync } from 'node:fs';
import { findInstallation, hostNamed } from '@pan/adapters';
import { createFolder, createRepo } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import { contents, createRuntime, install, panInstall, runAsAgent, runAsHost } from './installer.ts';

const claude = hostNamed('claude');

describe('a local install', () => {
  test('runs pan and the hook from a subfolder once the installer is gone', async () => {
    const project = createRepo({ 'package.json': '{"type":"module"}', 'src/deep/a.js': '' });
    const runtime = createRuntime();
    expect(await install(project, { runtime: runtime.root })).toMatchObject({ exitCode: 0, stderr: '' });
    rmSync(runtime.root, { recursive: true });

    const [folder, deep] = [project.path('.claude'), project.path('src/deep')];
    expect(runAsAgent(folder, deep, 'next').stdout).toBe('pan one next\n');
    expect(runAsHost(folder, project.root, deep)).toBe('pan-hook one pre-tool --host claude\n');
    expect(findInstallation(claude, { root: project.root, env: {} })).toEqual({ scope: 'local', folder });
  });

  test('gives git neither the runtime nor an absolute path', async () => {
    const project = createRepo({ 'a.js': '' });
    await install(project);
    project.commit();
    expect(project.git('ls-files')).toContain('.claude/pan/pan.cjs');
    expect(project.git('ls-files')).not.toContain('node_modules');
    expect(project.git('show')).not.toContain(project.root);
  });

  test('goes to the project that holds the folder, whatever its path is made of', async () => {
    const name = `my $shop's "app"`;
    const project = createRepo({ [`${name}/.planning/roadmap.md`]: '', [`${name}/src/a.js`]: '' });
    await panInstall(project.root, ['--claude', '--cwd', `${name}/src`]);
    expect(runAsAgent(project.path(`${name}/.claude`), project.root, 'next').stdout).toBe('pan one next\n');
    expect(runAsHost(project.path(`${name}/.claude`), project.path(name))).toContain('pan-hook one');
  });

  test("tells a teammate's clone how to get the runtime, which changes nothing in git", async () => {
    const origin = createRepo({ 'a.js': '' });
    await install(origin);
    origin.commit();
    const clone = createFolder();
    clone.git('clone', '--quiet', '--config', 'core.autocrlf=true', origin.root, '.');
    const folder = clone.path('.claude');

    const { status, stderr } = runAsAgent(folder, clone.root, 'next');
    expect([status, stderr]).toEqual([2, expect.stringContaining('pan-install --claude --local')]);
    expect(runAsHost(folder, clone.root)).toBe('');

    await install(clone);
    expect(runAsAgent(folder, clone.root, 'next').stdout).toBe('pan one next\n');
    expect(clone.git('status', '--porcelain')).toBe('');
  });

  test('works in a linked worktree', async () => {
    const project = createRepo({ 'a.js': '' });
    await install(project);
    project.commit();
    const worktree = createFolder();
    project.git('worktree', 'add', '--quiet', '--detach', worktree.root);
    expect(runAsAgent(worktree.path('.claude'), worktree.root, 'next').stdout).toBe('pan one next\n');
  });

  test('says when the project has no repository yet', async () => {
    expect((await install(createFolder())).stdout).toContain('git init');
  });

  test("refuses the user's own host folder", async () => {
    const home = createFolder();
    const result = await install(home, { env: { HOME: home.root } });
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--global') });
    expect(contents(home)).toEqual({});
  });
});

test.each([
  [['--global'], {}, '.claude'],
  [['--global'], { CLAUDE_CONFIG_DIR: 'moved' }, 'moved'],
  [['--config-dir=~/my $config'], {}, 'my $config'],
])('%j with %j installs for every project', async (flags, moved, place) => {
  const [home, project] = [createFolder(), createRepo({ 'a.js': '' })];
  const env = { HOME: home.root, CLAUDE_CONFIG_DIR: moved.CLAUDE_CONFIG_DIR && home.path(place) };
  await panInstall(project.root, ['--claude', ...flags], { env });
  expect(runAsAgent(home.path(place), project.root, 'next').stdout).toBe('pan one next\n');
  expect(runAsHost(home.path(place), project.root)).toContain('pan-hook one');
  expect(project.exists('.claude')).toBe(false);
});

test('with no flags, it asks which hosts and where', async () => {
  const [home, project] = [createFolder(), createRepo()];
  const ask = {
    hosts: async () => [hostNamed('codex'), claude],
    scope: async () => 'global',
    confirm: async () => true,
  };
  expect((await panInstall(project.root, [], { ask, env: { HOME: home.root } })).exitCode).toBe(0);
  expect(['.claude', '.codex', '.gemini'].map((folder) => home.exists(folder))).toEqual([true, true, false]);
  expect(contents(project)).toEqual({});
});

describe('nothing is written', () => {
  test('after Ctrl-C, for any host', async () => {
    const project = createRepo({ '.claude/settings.json': '{}' });
    const before = contents(project);
    const { exitCode, stdout } = await panInstall(project.root, ['--all', '--json'], { signal: AbortSignal.abort() });
    expect([exitCode, JSON.parse(stdout).error.code]).toEqual([130, 'interrupted']);
    expect(contents(project)).toEqual(before);
  });

  test.each([
    [`{"a":${'['.repeat(100_000)}`, 'nested more than 100 deep'],
    [`{"a":"${'x'.repeat(2 ** 23)}"}`, 'larger than 8 MB'],
  ])('for settings past a limit (%#)', async (settings, cause) => {
    const project = createFolder({ '.claude/settings.json': settings });
    expect(await install(project)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) });
    expect(project.exists('.claude/pan')).toBe(false);
  });

  test('by a dry run, which lists the changes of a real one', async () => {
    const project = createRepo();
    const dry = JSON.parse((await panInstall(project.root, ['--claude', '--dry-run', '--json'])).stdout);
    expect(contents(project)).toEqual({});
    const real = JSON.parse((await panInstall(project.root, ['--claude', '--json'])).stdout);
    expect(dry.hosts[0].changes).toEqual(real.hosts[0].changes);
    expect(real.hosts[0].changes).toContainEqual({ action: 'create', path: 'agents/pan-executor.md' });
  });

  test('when the user says no, unless --yes was given', async () => {
    const project = createRepo();
    const ask = { confirm: async () => false };
    expect((await install(project, { ask })).exitCode).toBe(1);
    expect(contents(project)).toEqual({});
    expect((await panInstall(project.root, ['--claude', '--yes'], { ask })).exitCode).toBe(0);
    expect(project.exists('.claude/pan/manifest.json')).toBe(true);
  });

  test.each([
    [[], 'No host'],
    [['--claude', '--gemini', '--config-dir', 'x'], 'one host'],
    [['--claude', '--local', '--global'], 'cannot be combined'],
    [['--claude', '--config-dir', ''], 'empty'],
    [['--claude', '--loud'], '--loud'],
    [['--claude', '--cwd', 'absent'], 'not a folder'],
  ])('for %j', async (args, cause) => {
    const project = createRepo();
    const stderr = expect.stringContaining(cause);
    expect(await panInstall(project.root, args)).toEqual({ exitCode: 2, stdout: '', stderr });
    const { stdout } = await panInstall(project.root, [...args, '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, error: { message: stderr } });
    expect(contents(project)).toEqual({});
  });
});

test('a dry run names each prompt, and an install counts them', async () => {
  const project = createFolder();
  expect((await panInstall(project.root, ['--claude', '--dry-run'])).stdout).toContain('agents/pan-executor.md');
  expect((await panInstall(project.root, ['--claude'])).stdout).toMatch(/create {2}agents\/ {2}\(\d+ of PAN's files\)/);
});
