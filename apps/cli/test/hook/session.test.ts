import { createFolder, fingerprint } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { hook, PHASE, pottery, recorded, reply } from './project.ts';

const context = expect.stringMatching(/phase 1 Clay · 0\/1 plans.*exec-phase command.*Blocker: The kiln is on loan/s);
const NESTED = { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: context } };
const ADVANCING = { '.planning/config.json': '{"workflow":{"auto_advance":true}}' };
const BUILT = { [`${PHASE}/01-01-SUMMARY.md`]: '---\nstatus: complete\n---\n' };

const blocks = (text) => ({ decision: 'block', reason: expect.stringContaining(text) });
const send = ({ root }, event, name, changes = {}, env = {}) =>
  reply(root, event, name.split('-')[0], { ...recorded(name, root), ...changes }, env);

test('every host is told where the project stands, at the start and after compaction', async () => {
  const project = pottery();
  const start = (name) => send(project, 'session-start', name);
  for (const name of ['claude-SessionStart', 'claude-SessionStart-compact', 'codex-SessionStart-compact'])
    expect(await start(name)).toEqual(NESTED);
  expect(await start('gemini-BeforeAgent')).toEqual({ hookSpecificOutput: { additionalContext: context } });
  expect(await start('copilot-sessionStart')).toEqual({ additionalContext: context });
  expect(await reply(project.root, 'session-start', 'opencode', { sessionID: 's' })).toEqual({ context });
});

test('a session is told of a planning file that cannot be read', async () => {
  const { root } = pottery({ '.planning/config.json': '{' });
  expect((await hook(root, 'session-start', 'claude', {})).stdout).toContain('pan health');
});

test('the status line gives the model, the position and the context, as plain text', async () => {
  const { root } = pottery({ '.planning/ROADMAP.md': '### Phase 1: Cl\u001b[2Jay\n' });
  expect((await hook(root, 'statusline', 'claude', recorded('claude-statusline', root))).stdout).toBe(
    'Opus 5.6 | PAN phase 1 Cl [2Jay · 0/1 plans · 0% · next: execute | context 0%',
  );
});

test.each(['claude-Stop', 'codex-Stop', 'gemini-AfterAgent', 'copilot-agentStop'])(
  '%s is held back under auto_advance, once',
  async (name) => {
    const project = pottery();
    expect(await send(project, 'stop', name)).toBeUndefined();
    project.write(ADVANCING);
    expect(await send(project, 'stop', name, { stop_hook_active: true })).toBeUndefined();
    expect(await send(project, 'stop', name, {}, { PAN_UNATTENDED: '1' })).toBeUndefined();
    expect(await send(project, 'stop', name)).toEqual(blocks('exec-phase'));
    expect(await send(project, 'stop', name)).toBeUndefined();
    expect(await send(project.write(BUILT), 'stop', name)).toEqual(blocks('verify-phase'));
  },
);

test('a session may not call a phase complete that the gate has not passed', async () => {
  const project = pottery();
  const stop = (said) => send(project, 'stop', 'claude-Stop', { last_assistant_message: said, session_id: said });
  const claims = [
    'All built. **Phase 01 is complete.**',
    "I've completed Phase 1.",
    'Phase 1: Clay is complete.',
    '## ✅ Phase 1: Clay — Complete',
  ];
  for (const said of claims) expect(await stop(said), said).toEqual(blocks('the gate has not passed it'));
  const others = [
    'Phase 1 is not complete.',
    'Once phase 1 is complete, we glaze.',
    'Phase 0 is done.',
    'Phase 1: planning complete.',
    "I've finished phase 1's plans.",
  ];
  for (const said of others) expect(await stop(said), said).toBeUndefined();
  project.write({ '.planning/config.json': '{"workflow":{"stop_guard":false}}' });
  expect(await stop('Phase 1 is complete.')).toBeUndefined();
});

test.each(['claude-SubagentStop', 'codex-SubagentStop', 'copilot-subagentStop'])(
  '%s holds back an agent that has left nothing behind',
  async (name) => {
    const project = pottery();
    const stop = (agent, said = 'Done.') =>
      send(project, 'subagent-stop', name, {
        agent_type: agent,
        agentType: agent,
        last_assistant_message: said,
        response: said,
      });
    expect(await stop('pan-planner')).toBeUndefined();
    expect(await stop('pan-executor', 'CHECKPOINT_REACHED')).toBeUndefined();
    expect(await stop('pan-executor')).toEqual(blocks('summary'));
    project.write(BUILT);
    expect(await stop('explorer')).toBeUndefined();
    expect(await stop('pan-verifier')).toEqual(blocks('no usable verification'));
    project.write({ [`${PHASE}/01-02-PLAN.md`]: '---\ndepends_on: ["09"]\n---\n' });
    expect(await stop('pan-planner')).toEqual(blocks('plan-set'));
  },
);

test('an executor may have left its summary in a worktree', async () => {
  const project = pottery().write({ '.pan/worktrees/clay/.git': '' });
  expect(await send(project, 'subagent-stop', 'claude-SubagentStop', { agent_type: 'pan-executor' })).toBeUndefined();
});

test("compaction and a subagent's end are not the session's stop", async () => {
  const project = pottery(ADVANCING);
  expect(await send(project, 'subagent-stop', 'claude-SubagentStop-compact')).toBeUndefined();
  expect(await send(project, 'stop', 'copilot-agentStop-subagent')).toBeUndefined();
});

test.each(['session-start', 'stop', 'subagent-stop', 'statusline'])('%s is silent without a plan', async (event) => {
  const { root } = createFolder({ '.git/HEAD': '' });
  const before = fingerprint(`${root}/.git`);
  expect(await hook(root, event, 'claude', recorded('claude-statusline', root))).toEqual({ stdout: '', exitCode: 0 });
  expect(fingerprint(`${root}/.git`)).toBe(before);
});
