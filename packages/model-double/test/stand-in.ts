import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { startDouble } from '../src/index.ts';

export const KEY = 'key-of-the-stand-in-0123';

/** A vendor on the loopback interface. `answer` gives the events of a stream, or ends the response itself. */
export async function standIn(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, headers: request.headers, body });
    const events = await answer(body, response);
    if (response.writableEnded) return;
    response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8', 'set-cookie': 'vendor=cookie' });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return {
    requests,
    options: { to: `http://127.0.0.1:${server.address().port}`, apiKey: KEY, maxUsd: 100, price: () => 1 },
  };
}

/** As vendors stream: a few characters at a time. */
export const pieces = (text) => text.match(/.{1,5}/gs);

export const anthropicText = (text) => [
  { type: 'message_start', message: { usage: { input_tokens: 10, cache_read_input_tokens: 5, output_tokens: 1 } } },
  { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  ...pieces(text).flatMap((piece) => [
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: piece } },
    { type: 'ping' },
  ]),
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 20 } },
];

export async function client(source) {
  const double = await startDouble(source);
  onTestFinished(double.close);
  const headers = { 'x-api-key': 'the-hosts-own', cookie: 'login=1', 'anthropic-version': '2023-06-01' };
  const post = (path, body) =>
    fetch(double.url + path, { method: 'POST', headers, body: JSON.stringify({ model: 'm', ...body }) });

  /** `turns` are the user's and the model's by turns. Gives the answer's text, or else the error. */
  async function ask(system, ...turns) {
    const messages = turns.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content }));
    const response = await post('/v1/messages', { system, messages });
    if (!response.ok) return `${response.status} ${(await response.json()).error.message}`;
    const events = [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
    return events.map(({ delta }) => delta?.text ?? '').join('');
  }
  return { double, post, ask };
}
