import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { startDouble } from '../src/index.ts';

const SCRIPT = [
  { when: ['You build', 'plan 2'], steps: [{ write: 'b.js', content: 'two' }] },
  { when: ['You build'], steps: [{ shell: 'npm test' }, { say: 'Built' }] },
  { when: ['Direct'], steps: [{ spawn: 'builder', prompt: 'plan 1' }, { fail: 529 }] },
];

const CALL = { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'Bash', input: {} }] };
const RESULT = { role: 'user', content: [{ type: 'tool_result', content: [{ text: '1 failed' }], is_error: true }] };

async function start() {
  const double = await startDouble(SCRIPT);
  onTestFinished(double.close);
  const post = (body) => fetch(`${double.url}/v1/messages?beta=true`, { method: 'POST', body });
  const ask = (system, prompt, ...later) =>
    post(JSON.stringify({ model: 'm', system, messages: [{ role: 'user', content: prompt }, ...later] }));
  return { double, post, ask };
}

/** The reply's one block, put together from its events. */
async function blockOf(response) {
  const events = [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
  const [, { content_block: block }, { delta }] = events;
  return block.type === 'text' ? delta.text : { [block.name]: JSON.parse(delta.partial_json) };
}

test('a conversation gets its own next step, whatever was asked before', async () => {
  const { ask } = await start();
  expect(await blockOf(await ask('You build', 'plan 1', CALL, RESULT))).toBe('Built');
  expect(await blockOf(await ask('You build', 'plan 2'))).toEqual({ Write: { file_path: 'b.js', content: 'two' } });
  expect(await blockOf(await ask('You build', 'plan 1'))).toEqual({ Bash: { command: 'npm test' } });
  expect(await blockOf(await ask('', 'Direct'))).toMatchObject({
    Agent: { subagent_type: 'builder', prompt: 'plan 1' },
  });
});

test('what comes after the first turn does not choose the scene', async () => {
  const { ask } = await start();
  const nudge = { role: 'system', content: 'plan 2' };
  expect(await blockOf(await ask('You build', 'plan 1', CALL, RESULT, nudge))).toBe('Built');
});

test('a scripted failure repeats when the host retries', async () => {
  const { ask } = await start();
  for (const _ of [1, 2]) expect((await ask('', 'Direct', CALL, RESULT)).status).toBe(529);
});

test('requests are captured whole', async () => {
  const { double, ask } = await start();
  const prompt = 'é'.repeat(200_000);
  await ask([{ type: 'text', text: 'You build' }], prompt, CALL, RESULT);
  const results = [{ text: '1 failed', isError: true }];
  expect(double.exchanges).toMatchObject([{ system: 'You build', prompt, turn: 1, results, step: { say: 'Built' } }]);
});

test('what the script does not cover is an error, never an invented answer', async () => {
  const { double, post, ask } = await start();
  expect((await ask('', 'Something else')).status).toBe(400);
  expect(await (await ask('You build', 'plan 2', CALL, RESULT)).text()).toContain('no step for turn 1');
  expect(double.exchanges.map(({ step }) => step)).toEqual([undefined, undefined]);
  expect((await post('not JSON')).status).toBe(400);
  expect((await fetch(`${double.url}/api/hello`)).status).toBe(404);
});

test.each([
  ['{"model":', 'The request is not JSON'],
  ['{"model":"m","mesages":[]}', 'does not have the form that /v1/messages takes'],
  [Buffer.alloc(64_000_001), 'over the limit of 64 MB'],
])('a request that cannot be read is refused with the cause (%#)', async (body, cause) => {
  const { post } = await start();
  expect(await (await post(body)).text()).toContain(cause);
});

test.each([
  [{ when: [], steps: [] }, 'is not a script'],
  [[{ when: 'You build', steps: [] }], 'is not a scene'],
  [[{ when: [], steps: [{ sya: 'Hello' }] }], "{ sya: 'Hello' } is not a step"],
  [[{ when: [], steps: [{ write: 'a.js' }] }], 'is not a step'],
  [[{ when: [], steps: [{ say: 'Look', shell: 'ls' }] }], 'is not a step'],
])('the script %j is refused', async (script, message) => {
  await expect(startDouble(script)).rejects.toThrow(message);
});

test('whatever is sent gets a refusal or the scripted answer, and the double goes on serving', async () => {
  const { double, ask } = await start();
  const fields = ['model', 'system', 'messages', 'input', 'contents', 'parts', 'role', 'content', 'text', 'tools'];
  const body = fc.anything({
    key: fc.constantFrom(...fields),
    values: [fc.constantFrom('user', 'assistant', null, 1)],
  });
  const paths = ['/v1/messages', '/v1/responses', '/v1/chat/completions', '/v1beta/models/m:streamGenerateContent'];
  const isRefused = async (path, sent) => {
    const response = await fetch(double.url + path, { method: 'POST', body: JSON.stringify(sent) });
    return response.status === 400 && /^The (model double|script)/.test((await response.json()).error.message);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...paths), body, isRefused), { seed: 1, numRuns: 100 });
  expect(await blockOf(await ask('You build', 'plan 1', CALL, RESULT))).toBe('Built');
});
