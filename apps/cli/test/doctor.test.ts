import { writeFileSync } from 'node:fs';
import { hostNamed, hosts, PAN_FILES } from '@pan/adapters';
import { createFolder, createRepo } from '@pan/fixtures';
import { loadPrompts } from '@pan/prompts';
import { afterEach, expect, test, vi } from 'vitest';
import { pan, panJson } from './pan.ts';

afterEach(() => vi.unstubAllEnvs());

const writeGit = (home, version) =>
  writeFileSync(home.path('bin/git'), `#!/bin/sh\necho git version ${version}\n`, { mode: 0o755 });

/** A project with PAN's files for one host, on a machine that has that host alone. */
function installed(name) {
  const host = hostNamed(name);
  const [project, home] = [createRepo({ 'src/a.js': '' }), createFolder({ [`bin/${name}`]: '' })];
  writeGit(home, '2.38.0');
  vi.stubEnv('HOME', home.root);
  vi.stubEnv('PATH', home.path('bin'));
  for (const variable of ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'XDG_CONFIG_HOME']) vi.stubEnv(variable, undefined);

  const { projectFolder, hooksFile, serversFile } = host.layout;
  const site = { scope: 'local', root: '', folder: projectFolder };
  const files = Object.entries({
    ...host.render(loadPrompts(), { pan: 'pan', hook: 'pan-hook' }),
    [PAN_FILES.manifest]: '{}',
    [`${PAN_FILES.runtime}/package.json`]: '{}',
  }).map(([path, text]) => [`${projectFolder}/${path}`, text]);
  const registered = `// ${PAN_FILES.hookLauncher} ${PAN_FILES.launcher}`;
  const settings = (path) => [
    path,
    path.endsWith('.toml') ? `#${registered}` : JSON.stringify({ description: registered }),
  ];
  project.write(Object.fromEntries([...files, ...[`${projectFolder}/${hooksFile}`, serversFile(site)].map(settings)]));
  return { project, home, doctor: () => pan(project.path('src'), ['doctor']) };
}

test('a host that needs no trust is ready, and the others are named as absent', async () => {
  const { exitCode, stdout } = await installed('opencode').doctor();
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('OpenCode: ready')]);
  expect(stdout).toContain('Codex: not on the PATH');
});

test('a second installation for the same host is named', async () => {
  const { home, doctor } = installed('claude');
  home.write({ [`.claude/${PAN_FILES.runtime}/package.json`]: '{}' });
  expect(await doctor()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('--claude --global --uninstall'),
  });
});

test.each([
  ['codex', "will not load PAN's agents, hooks and MCP server", 'Run `codex` in the project and trust'],
  ['gemini', "will not load PAN's agents, hooks and MCP server", "acknowledge PAN's agents"],
  ['copilot', "will not load PAN's hooks and MCP server", 'Run `copilot` in the project, trust'],
])('%s is told the trust step that is left', async (name, verdict, step) => {
  const { exitCode, stdout } = await installed(name).doctor();
  expect(exitCode).toBe(1);
  for (const text of [verdict, step]) expect(stdout).toContain(text);
});

test.each([
  [{ [`.claude/${PAN_FILES.runtime}`]: null }, 'runtime is missing'],
  [{ '.claude/agents/pan-executor.md': null }, 'agents or commands are missing'],
  [{ '.claude/settings.json': '{}' }, 'runs pan/pan-hook.cjs'],
  [{ '.claude/settings.local.json': '{"disableAllHooks":true}' }, 'disableAllHooks'],
  [{ '.mcp.json': '{' }, 'does not parse'],
])('%j is found', async (damage, cause) => {
  const { project, doctor } = installed('claude');
  expect((await doctor()).exitCode).toBe(0);
  project.write(damage);
  expect(await doctor()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(cause) });
});

test('with PAN installed for no host that is here, nothing is ready', async () => {
  const { project, home } = installed('claude');
  home.write({ 'bin/claude': null, 'bin/codex': '' });
  const { exitCode, json } = await panJson(project.root, ['doctor']);
  expect([exitCode, json.hosts.length]).toEqual([1, hosts.length]);
});

test('a git that is too old, or missing, is named', async () => {
  const { home, doctor } = installed('opencode');
  writeGit(home, '2.9.5');
  expect(await doctor()).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/git 2\.9.*2\.38 or later/) });
  home.write({ 'bin/git': null });
  expect(await doctor()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('git is not installed') });
});
