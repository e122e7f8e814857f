import { createFolder } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { pottery, recorded, reply } from './project.ts';

const configured = (config, files = {}) => pottery({ '.planning/config.json': JSON.stringify(config), ...files });
const BUDGET = { model_profile: 'budget' };

async function onClaude({ root }, agent, input = {}, env = {}) {
  const payload = recorded('claude-PreToolUse-agent', root, { 'ag-project': agent });
  Object.assign(payload.tool_input, input);
  return (await reply(root, 'pre-tool', 'claude', payload, env))?.hookSpecificOutput.updatedInput;
}

test('an agent starts on its resolved model and effort, with the rest of its call unchanged', async () => {
  expect(await onClaude(configured(BUDGET), 'pan-verifier')).toEqual({
    description: 'd',
    prompt: 'SUBTASK',
    subagent_type: 'pan-verifier',
    run_in_background: false,
    model: 'haiku',
    effort: 'medium',
  });
});

test("the caller's choice, the phase's pin and a second attempt each count", async () => {
  const roadmap = '- [ ] **Phase 1: Clay**\n\n### Phase 1: Clay\n<!-- model_tier: mid -->\n';
  const project = configured(BUDGET, { '.planning/ROADMAP.md': roadmap });
  const model = async (...args) => (await onClaude(project, 'pan-verifier', ...args)).model;
  expect(await model({ model: 'opus' })).toBe('opus');
  expect(await model({ prompt: 'Verify phase 01.' })).toBe('sonnet');
  expect(await model({ prompt: 'Verify phase 9' })).toBe('haiku');
  expect(await model({}, { PAN_ATTEMPT: '2' })).toBe('sonnet');
});

test("a full name is inherited if it is the session's, and else becomes its family", async () => {
  const modelFor = async (name) =>
    (await onClaude(configured({ model_overrides: { 'pan-planner': name } }), 'pan-planner')).model;
  expect(await modelFor('claude-opus-5-6')).toBeUndefined();
  expect(await modelFor('claude-sonnet-4-5')).toBe('sonnet');
});

test('other agents and unplanned projects are left alone', async () => {
  expect(await onClaude(configured(BUDGET), 'Explore')).toBeUndefined();
  expect(await onClaude(createFolder(), 'pan-verifier')).toBeUndefined();
});

test("Codex gets its own provider's model", async () => {
  const { root } = configured(BUDGET);
  const payload = recorded('codex-PreToolUse-spawn_agent', root, { 'ag-project': 'pan-verifier' });
  expect((await reply(root, 'pre-tool', 'codex', payload)).hookSpecificOutput.updatedInput).toMatchObject({
    agent_type: 'pan-verifier',
    model: 'gpt-6-luna',
    reasoning_effort: 'medium',
  });
});

test('on Gemini CLI, the agent is the one that the transcript waits for', async () => {
  const { root } = configured(BUDGET);
  const call = (agent_name, status = 'scheduled') => ({ name: 'invoke_agent', args: { agent_name }, status });
  const seen = async (...records) => {
    const lines = records.map((record) => `${JSON.stringify({ id: 'a', ...record })}\n{"$set":{}}\n`);
    const transcript_path = createFolder({ chat: `${'x'.repeat(200_000)}\n${lines.join('')}` }).path('chat');
    const write = { tool_name: 'write_file', tool_input: { file_path: 'src/clay.js', content: '' } };
    const assigned = await reply(root, 'pre-model', 'gemini', { transcript_path, llm_request: {} });
    const denied = await reply(root, 'pre-tool', 'gemini', { transcript_path, ...write });
    return [assigned?.hookSpecificOutput.llm_request.model, denied?.decision];
  };
  const NOBODY = [undefined, undefined];
  const verifier = call('pan-verifier');
  expect(await seen({ toolCalls: [call('pan-executor', 'success'), verifier] })).toEqual(['flash-lite', 'deny']);
  expect(await seen({ toolCalls: [verifier] }, { toolCalls: [call('pan-verifier', 'success')] })).toEqual(NOBODY);
  expect(await seen({ toolCalls: [verifier, call('pan-executor')] })).toEqual(NOBODY);
  expect(await seen({ toolCalls: [verifier, { name: 'write_file', status: 'scheduled' }] })).toEqual(NOBODY);
  expect(await seen({ toolCalls: [verifier] }, { type: 'user' })).toEqual(NOBODY);
});
