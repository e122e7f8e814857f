import { expect, onTestFinished, test } from 'vitest';
import { startDouble } from '../src/index.ts';

const SCRIPT = [{ when: ['You build', 'plan 1'], steps: [{ spawn: 'builder', prompt: 'Go' }, { shell: 'npm test' }] }];

const SPAWNED = [
  { type: 'function_call', name: 'spawn_agent', call_id: 'a' },
  { type: 'function_call_output', call_id: 'a', output: '{"task_name":"t"}' },
];
const waited = (output) => [
  { type: 'function_call', name: 'wait_agent', call_id: 'b' },
  { type: 'function_call_output', call_id: 'b', output },
];
const responses = (...later) => ({
  model: 'm',
  reasoning: { effort: 'low' },
  input: [{ role: 'developer', content: 'You build' }, { role: 'user', content: [{ text: 'plan 1' }] }, ...later],
});

async function start() {
  const double = await startDouble(SCRIPT);
  onTestFinished(double.close);
  const post = async (path, body, headers) =>
    (await fetch(double.url + path, { method: 'POST', headers, body: JSON.stringify(body) })).text();
  return { double, post };
}

test.each([
  ['/v1/responses', responses(...SPAWNED, ...waited('{"timed_out":false}')), 'exec_command'],
  [
    '/v1/chat/completions',
    {
      model: 'm',
      reasoning_effort: 'low',
      messages: [
        { role: 'system', content: 'You build' },
        { role: 'user', content: 'plan 1' },
        { role: 'assistant', content: null },
        { role: 'tool', content: 'task_name' },
      ],
    },
    'bash',
  ],
  [
    '/v1beta/models/m:streamGenerateContent?alt=sse',
    {
      generationConfig: { thinkingConfig: { thinkingLevel: 'LOW' } },
      systemInstruction: { parts: [{ text: 'You build' }] },
      contents: [
        { role: 'user', parts: [{ text: 'plan 1' }] },
        { role: 'model', parts: [{}] },
        { role: 'user', parts: [{ functionResponse: { response: { output: 'task_name' } } }] },
      ],
    },
    'run_shell_command',
  ],
])('the same script plays at %s', async (path, body, tool) => {
  const { double, post } = await start();
  expect(await post(path, body)).toMatch(new RegExp(`"${tool}".*npm test`));
  const results = [{ text: expect.stringContaining('task_name') }];
  expect(double.exchanges).toMatchObject([
    { model: 'm', effort: 'low', system: 'You build', prompt: 'plan 1', turn: 1, results },
  ]);
});

test('Codex is made to wait for its agent until that ends, which takes no step', async () => {
  const { double, post } = await start();
  expect(await post('/v1/responses', responses(...SPAWNED))).toContain('wait_agent');
  expect(await post('/v1/responses', responses(...SPAWNED, ...waited('{"timed_out":true}')))).toContain('wait_agent');
  expect(double.exchanges).toEqual([]);
});

test("a client library's short form of a request to OpenAI plays the script", async () => {
  const { double, post } = await start();
  const answer = await post('/v1/responses', { model: 'm', instructions: 'You build', input: 'plan 1', stream: false });
  expect(JSON.parse(answer).output).toMatchObject([{ name: 'spawn_agent' }]);
  expect(double.exchanges).toMatchObject([{ system: 'You build', prompt: 'plan 1' }]);
});

test("only Gemini CLI's request for one object is its choice of a model", async () => {
  const { double, post } = await start();
  const request = ['/v1beta/models/m:generateContent', { contents: [{ parts: [{ text: 'You build plan 1' }] }] }];
  expect(await post(...request, { 'user-agent': 'GeminiCLI/0.72.0' })).toContain('complexity_score');
  expect(JSON.parse(await post(...request)).candidates[0].content.parts[0].functionCall.name).toBe('invoke_agent');
  expect(double.exchanges).toHaveLength(1);
});
