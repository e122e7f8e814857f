import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createFolder } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import { verbs } from '../src/verbs/index.ts';

// These run the four built bins from a shell.
const built = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BINS = {
  PAN: built('cli/dist/pan.cjs'),
  TOOLS: built('cli/dist/pan-tools.cjs'),
  HOOK: built('cli/dist/pan-hook.cjs'),
  INSTALL: built('installer/dist/pan-install.cjs'),
};

function shell(script, input = '') {
  const project = createFolder({ '.planning/state.md': '# State\n', 'gone/.keep': '' });
  const env = { PATH: process.env.PATH, HOME: createFolder().root, ...BINS };
  return spawnSync('bash', ['-o', 'pipefail', '-c', script], { cwd: project.root, env, input, encoding: 'utf8' });
}

describe.skipIf(!existsSync('/dev/full'))('from a shell', () => {
  const DENIED = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'rm .planning/state.md' } });
  const HOOK = 'node "$HOOK" pre-tool --host claude';

  test.each(['node "$PAN" --help', 'node "$INSTALL" --help', HOOK])(
    '%s does not mind a reader that has left',
    (line) => {
      expect(shell(`exec 3> >(:); wait $!; ${line} >&3`, DENIED)).toMatchObject({ status: 0, stderr: '' });
    },
  );

  test.each(['TOOLS', 'INSTALL'])('%s says that its output was lost', (bin) => {
    expect(shell(`node "$${bin}" --help >/dev/full`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^.*output could not be written.*no space.*\n$/),
    });
  });

  test.each(['PAN', 'INSTALL'])('%s keeps its exit code when it cannot complain', (bin) => {
    expect(shell(`node "$${bin}" --nonsense 2>/dev/full`).status).toBe(2);
  });

  test('a deleted working folder is named, and stops no agent', () => {
    const inGone = (line) => shell(`cd gone; rm -r "$PWD"; ${line}`, '{}');
    for (const line of ['node "$TOOLS" status', 'node "$INSTALL" --claude --json']) {
      const { status, stdout } = inGone(line);
      expect([status, JSON.parse(stdout).error.message]).toEqual([2, 'The working folder has been deleted.']);
    }
    expect(inGone(HOOK)).toMatchObject({ status: 0, stdout: '' });
  });

  test('the hook gives up on a payload past its limit', () => {
    expect(shell(`${HOOK} </dev/zero`)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('larger than 32 MB'),
    });
  });
});

test('the CLI finds its files in a folder whose name is no part of a URL', () => {
  const folder = createFolder();
  for (const part of ['dist', 'assets/prompts'])
    cpSync(built(`cli/${part}`), folder.path(`C# 100%/${part}`), { recursive: true });
  const { stdout } = spawnSync(process.execPath, ['C# 100%/dist/pan.cjs', 'prompt', 'exec-phase'], {
    cwd: folder.root,
    encoding: 'utf8',
  });
  expect(stdout).toContain('pan-executor');
});

test('the build knows where each verb is', () => {
  const main = readFileSync(built('cli/dist/main.cjs'), 'utf8');
  const homeOf = (name) => new RegExp(`"${name}":"(verbs-[\\w-]+)"`).exec(main)?.[1];
  expect(verbs.filter(({ name }) => (homeOf(name) ?? 'verbs-index') === 'verbs-index').map(({ name }) => name)).toEqual(
    ['mcp'],
  );
});

test.each([
  ['cli/dist/NOTICES.txt', 'unbash'],
  ['installer/dist/pan-install.NOTICES.txt', '@clack/prompts'],
])('%s holds the licence of %s', (file, name) => {
  expect(readFileSync(built(file), 'utf8')).toMatch(new RegExp(`^${name} \\d[^]{0,400}Copyright`, 'm'));
});
