import { expect, onTestFinished, test, vi } from 'vitest';
import { upstream } from '../src/index.ts';
import { anthropicText, client, KEY, standIn } from './stand-in.ts';

test("the vendor gets the key, and none of the host's own credentials", async () => {
  const { requests, options } = await standIn(() => anthropicText('Hello'));
  const { ask, post } = await client(upstream(options));
  expect(await ask('', 'Hi')).toBe('Hello');
  expect(requests[0].headers).toMatchObject({ 'x-api-key': KEY, 'anthropic-version': '2023-06-01' });
  await post('/v1beta/models/m:streamGenerateContent?alt=sse&key=the-hosts-own', { contents: [] });
  expect(requests[1].url).toBe('/v1beta/models/m:streamGenerateContent?alt=sse');
  expect(JSON.stringify(requests)).not.toMatch(/the-hosts-own|login=1/);
});

test('the budget is metered by the usage on the wire, and nothing is sent once it is spent', async () => {
  const { requests, options } = await standIn(() => anthropicText('Hello'));
  const source = upstream({ ...options, maxUsd: 50, price: (_, { cached, output }) => cached + output });
  const { ask, double } = await client(source);
  expect([await ask('', '1'), await ask('', '2')]).toEqual(['Hello', 'Hello']);
  expect(await ask('', '3')).toContain('400 The budget of $50 does not cover another request');
  expect([source.spentUsd(), requests.length]).toEqual([50, 2]);
  expect(double.exchanges[2].trouble).toContain('budget');
});

test('requests at once cannot all spend the same dollar', async () => {
  const { requests, options } = await standIn(() => anthropicText('Hello'));
  const { ask } = await client(upstream({ ...options, maxUsd: 3 }));
  await Promise.all(Array.from({ length: 10 }, () => ask('', 'Hi')));
  expect(requests).toHaveLength(3);
});

test('a model without a price is never called', async () => {
  const { requests, options } = await standIn(() => anthropicText('Hello'));
  expect(await (await client(upstream({ ...options, price: () => undefined }))).ask('', 'Hi')).toContain(
    'm has no price',
  );
  expect(requests).toEqual([]);
});

test("one vendor's key never goes to another", async () => {
  const fetch = vi.fn();
  vi.stubGlobal('fetch', fetch);
  onTestFinished(vi.unstubAllGlobals);
  const source = upstream({ to: 'openai', apiKey: KEY, maxUsd: 1, price: () => 0 });
  const { trouble } = await source({ protocol: { vendor: 'anthropic' }, conversation: { model: 'm' } });
  expect(trouble).toContain('The key is for openai');
  expect(fetch).not.toHaveBeenCalled();
});

test('the key is neither echoed nor taken along a redirect', async () => {
  const other = await standIn(() => anthropicText('Hello'));
  const { options } = await standIn(({ messages: [{ content }] }, response) => {
    if (content === 'Move') response.writeHead(307, { location: `${other.options.to}/v1/messages` }).end();
    else response.writeHead(401).end(JSON.stringify({ error: { message: `Bad key ${KEY}` } }));
  });
  const { ask } = await client(upstream(options));
  expect(await ask('', 'Hi')).toBe('401 Bad key <<secret>>');
  expect(await ask('', 'Move')).toContain('502');
  expect(other.requests).toEqual([]);
});

test.each([
  [{ apiKey: '' }, 'needs an API key'],
  [{ apiKey: 'sk-ant-oat01-a-login' }, 'needs an API key'],
  [{ maxUsd: undefined }, 'needs a budget'],
  [{ maxUsd: Infinity }, 'needs a budget'],
  [{ to: 'http://gateway.example' }, 'A key cannot be sent'],
  [{ to: 'constructor' }, 'A key cannot be sent'],
])('%o is refused', (change, message) => {
  expect(() => upstream({ to: 'http://127.0.0.1:1', apiKey: KEY, maxUsd: 1, price: () => 1, ...change })).toThrow(
    message,
  );
});
