import { expect, onTestFinished, test } from 'vitest';
import { distinctUsage, startDouble, sumUsage } from '../src/index.ts';

const HELLO = [{ role: 'user', content: 'Hello' }];
const FIRST = { input: 2003, cached: 701, cacheWrite: 0, output: 307, reasoning: 53 };

async function start(steps = [{ say: 'Hi' }]) {
  const double = await startDouble([{ when: [], steps }], { usage: distinctUsage });
  onTestFinished(double.close);
  const post = (path, body, headers) =>
    fetch(double.url + path, { method: 'POST', headers, body: JSON.stringify({ model: 'm', ...body }) });
  return { double, post };
}

test.each([
  [
    '/v1/messages',
    { messages: HELLO },
    '"input_tokens":1091,"cache_read_input_tokens":701,"cache_creation_input_tokens":211',
    { cacheWrite: 211, reasoning: 0 },
  ],
  ['/v1/responses', { input: HELLO }, '{"cached_tokens":701},"output_tokens_details":{"reasoning_tokens":53}', {}],
  ['/v1/chat/completions', { messages: HELLO }, '"prompt_tokens":2003,"completion_tokens":307,"total_tokens":2310', {}],
  [
    '/v1beta/models/m:streamGenerateContent',
    { contents: [] },
    '"candidatesTokenCount":254,"thoughtsTokenCount":53',
    {},
  ],
])("%s reports usage in its vendor's terms, and the double says what it served", async (path, body, wire, own) => {
  const { double, post } = await start();
  expect(await (await post(path, body)).text()).toContain(wire);
  expect(double.served).toEqual([{ model: 'm', ...FIRST, ...own }]);
  expect(double.exchanges[0].usage).toEqual({ ...FIRST, ...own });
});

test("answers given aside are served too, and a step's own figures win", async () => {
  const { double, post } = await start([{ say: 'Hi', usage: { input: 9000 } }]);
  await post('/v1beta/models/lite:generateContent', { contents: [] }, { 'user-agent': 'GeminiCLI' });
  await post('/v1beta/models/m:streamGenerateContent', { contents: [] });
  expect(double.exchanges).toHaveLength(1);
  expect(sumUsage(double.served)).toMatchObject({ input: 11_003, output: 307 + 324 });
});

test('a failure carries its headers and fields, and uses nothing', async () => {
  const { double, post } = await start([{ fail: 429, headers: { 'retry-after': '7' }, error: { resets_at: 5 } }]);
  const response = await post('/v1/messages', { messages: HELLO });
  expect([response.headers.get('retry-after'), (await response.json()).error.resets_at]).toEqual(['7', 5]);
  expect(double.served).toEqual([]);
});
