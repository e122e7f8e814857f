import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { runHook } from '../../src/hook/run.ts';
import { hook, pottery, recorded, reply } from './project.ts';

const reason = expect.stringContaining('pan state');
const NESTED = {
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
};
const FLAT = { decision: 'deny', reason };
const TOOLS = ['shell', 'write', 'edit', 'patch'];
const named = (prefix, names) => names.map((name) => `${prefix}-${name}`);

const TO_STATE = Object.fromEntries(
  ['ok.txt', 'w.txt', 'a.txt', 'b.txt', 'touch ok', 'touch fine'].map((from) => [
    from,
    `${from.startsWith('touch') ? 'touch ' : ''}.planning/STATE.md`,
  ]),
);

test.each([
  ['claude', NESTED, named('PreToolUse', ['shell', 'write', 'edit'])],
  ['codex', NESTED, named('PreToolUse', ['shell', 'apply_patch-add', 'apply_patch-update'])],
  ['gemini', FLAT, named('BeforeTool', ['shell', 'write', 'edit'])],
  ['opencode', FLAT, named('tool.execute.before', TOOLS)],
  [
    'copilot',
    { permissionDecision: 'deny', permissionDecisionReason: reason },
    [...named('preToolUse', TOOLS), ...named('pascal-PreToolUse', TOOLS)],
  ],
])(
  "%s's real calls pass, and are denied in its own terms when aimed at the state file",
  async (host, denial, names) => {
    const { root } = pottery();
    for (const name of names) {
      expect(await reply(root, 'pre-tool', host, recorded(`${host}-${name}`, root)), name).toBeUndefined();
      expect(await reply(root, 'pre-tool', host, recorded(`${host}-${name}`, root, TO_STATE)), name).toEqual(denial);
    }
  },
);

test.each(['claude', 'codex'])('%s names the agent that acts', async (host) => {
  const { root } = pottery();
  const as = (agent) =>
    reply(root, 'pre-tool', host, recorded(`${host}-PreToolUse-in-subagent`, root, { 'ag-project': agent }));
  expect(await as('pan-executor')).toBeUndefined();
  expect(JSON.stringify(await as('pan-verifier'))).toContain('its own report');
});

test.each(['claude-PreToolUse-mcp', 'codex-PreToolUse-mcp', 'gemini-BeforeTool-mcp'])('%s passes', async (name) => {
  const { root } = createFolder({ '.planning/state.md': '' });
  expect(await reply(root, 'pre-tool', name.split('-')[0], recorded(name, root))).toBeUndefined();
});

test("a command's own folder counts, and so does a global installation", async () => {
  const [{ root }, home] = [pottery(), createFolder()];
  const run = (tool_input) =>
    reply(root, 'pre-tool', 'gemini', { tool_name: 'run_shell_command', tool_input }, { HOME: home.root });
  expect(await run({ command: 'rm STATE.md', dir_path: '.planning' })).toEqual(FLAT);
  expect(await run({ command: `rm ${home.root}/.gemini/settings.json` })).toMatchObject({ decision: 'deny' });
});

test.each([
  '',
  '{"tool_name":',
  'null',
  '[]',
  '{"tool_name":"Bash"}',
  '{"tool_name":"Bash","tool_input":{"command":5}}',
])('the unreadable payload %j is allowed, and logged only in a project', async (text) => {
  const project = createFolder({ '.planning/state.md': '', '.git/HEAD': '' });
  const outcome = await hook(project.root, 'pre-tool', 'claude', text);
  expect(outcome).toEqual({ stdout: '', exitCode: 0, stderr: expect.stringContaining('could not read') });
  expect(project.read('.git/pan/hook.log')).toContain(outcome.stderr);
  expect(await hook(createFolder().root, 'pre-tool', 'claude', text)).toEqual({ stdout: '', exitCode: 0 });
});

test('a payload saved with a byte order mark is read', async () => {
  const { root } = pottery();
  const payload = JSON.stringify(recorded('claude-PreToolUse-write', root, TO_STATE));
  expect(await reply(root, 'pre-tool', 'claude', `\uFEFF${payload}\r\n`)).toEqual(NESTED);
});

test.each([[[]], [['pre-tool']], [['pre-tool', '--host', 'vim']], [['later', '--host=claude']]])(
  'bad usage %j is explained, and does not exit as a denial does',
  async (args) => {
    expect(await runHook(args, {})).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('--host <claude|') });
  },
);
