import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { diagnose, hostNamed, hosts } from '@pan/adapters';
import { createFolder, createRepo } from '@pan/fixtures';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { contents, createRuntime, panInstall } from './installer.ts';

const json = (property) => `\uFEFF// Ours\r\n{\r\n\t${property} // keep this\r\n}`;
const hook = (event) => `"hooks": { "${event}": [{ "hooks": [{ "type": "command", "command": "lint" }] }] }`;
const SERVERS = json('"mcpServers": { "mine": { "command": "lint" } }');
const NOTES = '# Ours\r\n\r\nRun lint. No last line break';

/** For each host, the user's own versions of the files that PAN adds to. The first is its settings. */
const OWN = {
  claude: { '.claude/settings.json': json(hook('PreToolUse')), '.mcp.json': SERVERS },
  codex: {
    '.codex/config.toml': '\uFEFF# Ours\r\n[mcp_servers.mine]\r\ncommand = "lint" # keep this',
    '.codex/hooks.json': json(hook('PreToolUse')),
    'AGENTS.md': NOTES,
  },
  gemini: { '.gemini/settings.json': json(hook('BeforeTool')), 'GEMINI.md': NOTES },
  opencode: {
    '.opencode/opencode.json': json('"$schema": "https://opencode.ai/config.json", "instructions": ["lint"]'),
  },
  copilot: { '.github/mcp.json': SERVERS, '.mcp.json': SERVERS, '.github/copilot-instructions.md': NOTES },
};

const read = (file) => (file.endsWith('.toml') ? parseToml : parseJsonc)(readFileSync(file, 'utf8').trim());

function serverOf({ layout }, site) {
  const { mcpServers, mcp_servers, mcp } = read(layout.serversFile(site));
  const { command, args = [] } = (mcpServers ?? mcp_servers ?? mcp).pan;
  return [command, args].flat();
}

/** Runs the guard as the host does, and returns what the runtime was called with. */
async function callHook({ name, layout }, { root, folder }, cwd, env = {}) {
  const file = join(folder, layout.hooksFile);
  if (name === 'opencode') {
    const script = `const { Pan } = await import(${JSON.stringify(pathToFileURL(file))});
      await (await Pan({ directory: '.' }))['tool.execute.before']({ tool: 'bash' }, {}).catch((e) => console.log(e.message));`;
    const flags = ['--experimental-detect-module', '--no-warnings', '--input-type=module'];
    return execFileSync('node', [...flags, '--eval', script], { cwd, encoding: 'utf8' });
  }
  const { PreToolUse, BeforeTool, preToolUse } = read(file).hooks;
  const { hooks, bash = hooks[0].command } = (PreToolUse ?? BeforeTool ?? preToolUse).at(-1);
  const options = { cwd, env: { ...process.env, CLAUDE_PROJECT_DIR: root, ...env }, encoding: 'utf8', stdio: 'pipe' };
  return execFileSync('sh', ['-c', bash], options);
}

const denyingRuntime = () =>
  createRuntime().write({
    'dist/pan-hook.cjs': "console.log(JSON.stringify({ decision: 'deny', reason: process.argv.slice(2).join(' ') }));",
  }).root;

describe.each(hosts)('for $title', (host) => {
  const flag = `--${host.name}`;
  const { projectFolder, agentFile } = host.layout;
  const [settings] = Object.keys(OWN[host.name]);
  const own = {
    ...OWN[host.name],
    [`${projectFolder}/${agentFile('pan-mine')}`]: 'Mine',
    [`${projectFolder}/package.json`]: '{}',
  };

  test.each(['local', 'global'])('the hook and the server of a %s install run from a subfolder', async (scope) => {
    const name = `my $shop's "app"`;
    const project = createRepo({ [`${name}/.planning/roadmap.md`]: '', [`${name}/src/a.js`]: '' });
    const [root, cwd] = [project.path(name), project.path(`${name}/src`)];
    const env = { HOME: createFolder().path('my home') };
    await panInstall(cwd, [flag, `--${scope}`], { env, runtime: denyingRuntime() });

    const { installation, obstacles } = diagnose(host, { root, env });
    const site = { root, env, ...installation };
    expect(site.scope).toBe(scope);
    expect(obstacles.filter(({ fix }) => fix.includes('pan-install'))).toEqual([]);
    expect(await callHook(host, site, cwd)).toContain(`pre-tool --host ${host.name}`);
    const [command, ...args] = serverOf(host, site);
    expect(execFileSync(command, args, { cwd, encoding: 'utf8' })).toBe('pan one mcp\n');
  });

  test("a teammate's clone has no absolute path, and installing there changes nothing in git", async () => {
    const origin = createRepo({ 'a.js': '' });
    await panInstall(origin.root, [flag]);
    origin.commit();
    expect(origin.git('show')).not.toContain(origin.root);
    const clone = createFolder();
    clone.git('clone', '--quiet', '--config', 'core.autocrlf=true', origin.root, '.');
    await panInstall(clone.root, [flag]);
    expect(clone.git('status', '--porcelain')).toBe('');
  });

  test.each([
    ['an empty project', {}],
    ["the user's own settings, hooks and files", own],
  ])('install, update and uninstall keep %s byte for byte', async (_, files) => {
    const project = createRepo(files);
    const before = contents(project);
    await panInstall(project.root, [flag]);
    expect((await panInstall(project.root, [flag])).stdout).toContain('Already up to date');
    await panInstall(project.root, [flag], { runtime: createRuntime('two').root });
    for (const file of Object.keys(OWN[host.name]).filter((path) => path in files)) {
      expect(project.read(file), file).toMatch(/Ours[\s\S]*lint[\s\S]*pan\//);
      expect(project.read(file), file).not.toMatch(/[^\r]\n/);
    }
    await panInstall(project.root, [flag, '--uninstall']);
    expect(contents(project)).toEqual(before);
  });

  test('settings that do not parse stop the install, with nothing written', async () => {
    const project = createFolder({ [settings]: '\n{ "cut": ' });
    const before = contents(project);
    const stderr = expect.stringContaining(`${settings}:2 cannot be read`);
    expect(await panInstall(project.root, [flag])).toMatchObject({ exitCode: 2, stderr });
    expect(contents(project)).toEqual(before);
  });
});

describe('with all hosts', () => {
  test.each([
    ['an empty project', {}],
    ['files that several share', Object.assign({}, ...Object.values(OWN))],
  ])('each has its server, a second run changes nothing, and %s come back', async (_, files) => {
    const project = createRepo(files);
    const before = contents(project);
    await panInstall(project.root, ['--all']);
    for (const host of hosts) {
      const site = { scope: 'local', root: project.root, folder: project.path(host.layout.projectFolder) };
      expect(serverOf(host, site).at(-1)).toBe('mcp');
    }
    expect((await panInstall(project.root, ['--all'])).stdout).toContain('Already up to date');
    await panInstall(project.root, ['--all', '--uninstall']);
    expect(contents(project)).toEqual(before);
  });

  test.each([
    ['cannot be read', { '.github/mcp.json': '{' }],
    ['cannot be written', { '.github/skills': 'A file where a folder has to go' }],
  ])("a file of the last host's that %s leaves every host as it was", async (_, damage) => {
    const project = createFolder(Object.assign({}, ...Object.values(OWN), damage));
    const before = contents(project);
    expect(await panInstall(project.root, ['--all'])).toMatchObject({ exitCode: 2 });
    expect(contents(project)).toEqual(before);
  });

  test('a server that two hosts share stays until both have gone', async () => {
    const project = createRepo({ '.mcp.json': '{"mcpServers":{}}' });
    for (const flags of [['--copilot'], ['--claude'], ['--copilot', '--uninstall']])
      await panInstall(project.root, flags);
    expect(JSON.parse(project.read('.mcp.json')).mcpServers).toHaveProperty('pan');
    await panInstall(project.root, ['--claude', '--uninstall']);
    expect(project.read('.mcp.json')).toBe('{"mcpServers":{}}');
  });

  test('files that PAN made go, though git has changed their line ends', async () => {
    const project = createRepo();
    await panInstall(project.root, ['--claude']);
    project.write({ '.mcp.json': project.read('.mcp.json').replaceAll('\n', '\r\n') });
    await panInstall(project.root, ['--claude', '--uninstall']);
    expect(contents(project)).toEqual({});
  });

  test('an inline table that cannot be added to is named as the cause', async () => {
    const project = createRepo({ '.codex/config.toml': 'mcp_servers = { x = { command = "x" } }\n' });
    expect((await panInstall(project.root, ['--codex'])).stderr).toContain('inline table');
  });

  test('one file of instructions under two names gets both blocks, and loses them in any order', async () => {
    const project = createRepo({ 'AGENTS.md': NOTES });
    symlinkSync('AGENTS.md', project.path('GEMINI.md'));
    await panInstall(project.root, ['--all']);
    expect(project.read('AGENTS.md')).toMatch(/PAN in Codex[\s\S]*PAN in Gemini/);
    for (const flag of ['--codex', '--gemini']) await panInstall(project.root, [flag, '--uninstall']);
    expect(project.read('GEMINI.md').trimEnd()).toBe(NOTES);
  });

  test("Claude Code's hook stands down when Copilot CLI runs it", async () => {
    const project = createRepo();
    await panInstall(project.root, ['--all']);
    const site = { root: project.root, folder: project.path('.claude') };
    expect(await callHook(hostNamed('claude'), site, project.root, { COPILOT_PROJECT_DIR: project.root })).toBe('');
  });
});

test("Copilot CLI's hook blocks nothing where it cannot start", async () => {
  const project = createFolder();
  await panInstall(project.root, ['--copilot']);
  const site = { root: project.root, folder: project.path('.github') };
  expect(await callHook(hostNamed('copilot'), site, project.root)).toBe('');
});

describe('a block of instructions', () => {
  test("is replaced by an update, between the user's lines", async () => {
    const project = createRepo({ 'AGENTS.md': 'Above\n' });
    await panInstall(project.root, ['--codex']);
    const current = project.write({ 'AGENTS.md': `${project.read('AGENTS.md')}Below\n` }).read('AGENTS.md');
    for (const file of ['AGENTS.md', '.codex/pan/manifest.json']) project.replace(file, 'PAN in Codex', 'Old');
    await panInstall(project.root, ['--codex']);
    expect(project.read('AGENTS.md')).toBe(current);
    await panInstall(project.root, ['--codex', '--uninstall']);
    expect(project.read('AGENTS.md')).toBe('Above\n\nBelow\n');
  });

  test('that the user edited is neither doubled nor removed', async () => {
    const project = createRepo();
    await panInstall(project.root, ['--codex']);
    const edited = project.replace('AGENTS.md', 'PAN in Codex', 'Mine').read('AGENTS.md');
    await panInstall(project.root, ['--codex']);
    expect((await panInstall(project.root, ['--codex', '--uninstall'])).stdout).toContain('you edited');
    expect(project.read('AGENTS.md')).toBe(edited);
  });
});

describe("Codex's config.toml", () => {
  const CONFIG = '.codex/config.toml';

  test.each([
    ['a table below', '\n[tui]\nx = 1\n', false],
    ["a key in PAN's table", 'enabled = false\n', true],
    ["a table inside PAN's", '\n[mcp_servers.pan.env]\nA = "b"\n', true],
  ])('keeps its meaning when the user adds %s and uninstalls', async (_, addition, stays) => {
    const project = createRepo({ [CONFIG]: '[mcp_servers.mine]\ncommand = "lint"\n' });
    await panInstall(project.root, ['--codex']);
    const expected = read(project.write({ [CONFIG]: project.read(CONFIG) + addition }).path(CONFIG));
    if (!stays) delete expected.mcp_servers.pan;
    await panInstall(project.root, ['--codex', '--uninstall']);
    expect(read(project.path(CONFIG))).toEqual(expected);
  });

  test("keeps the user's own server of that name", async () => {
    const mine = '[mcp_servers.pan]\ncommand = "mine"\n';
    const project = createRepo({ [CONFIG]: mine });
    await panInstall(project.root, ['--codex']);
    expect(project.read(CONFIG)).toBe(mine);
  });
});
