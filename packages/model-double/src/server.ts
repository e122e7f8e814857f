import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { anthropic } from './anthropic/index.ts';
import { chat } from './chat/index.ts';
import { type Exchange, exchangeOf } from './exchange.ts';
import { gemini } from './gemini/index.ts';
import type { Protocol } from './protocol.ts';
import { eventsOf, type Reply, refusal } from './reply.ts';
import { pathOf, readCall } from './request.ts';
import { responses } from './responses/index.ts';
import type { Script } from './script.ts';
import { type ScriptOptions, scripted } from './scripted.ts';
import type { Source } from './source.ts';
import type { Usage } from './usage.ts';

const PROTOCOLS: Protocol[] = [anthropic, responses, chat, gemini];

export interface ModelDouble {
  /** The base URL to give the host. */
  url: string;
  exchanges: readonly Exchange[];
  /** All usage that was reported, that of answers given aside too. */
  served: readonly (Usage & { model: string })[];
  close(): Promise<void>;
}

export interface DoubleOptions extends ScriptOptions {
  /** By default, any free one. */
  port?: number;
  /** A Unix socket to listen on instead, which a process in another network namespace can reach. */
  socket?: string;
}

/** Serves a script, or another source of answers, on the loopback interface. */
export async function startDouble(model: Script | Source, options: DoubleOptions = {}): Promise<ModelDouble> {
  const source = typeof model === 'function' ? model : scripted(model, options);
  const exchanges: Exchange[] = [];
  const served: (Usage & { model: string })[] = [];

  async function respond(request: IncomingMessage): Promise<Reply> {
    const path = pathOf(request);
    const protocol = PROTOCOLS.find((candidate) => candidate.serves(path));
    if (!protocol) return refusal(404, `The model double does not serve ${path}.`);
    const { call, bytes } = await readCall(request, protocol);
    const { reply, aside, ...notes } = await source(call);
    const usage = reply.status === 200 && !reply.cut ? protocol.usageIn(eventsOf(reply)) : undefined;
    if (usage) served.push({ model: call.conversation.model, ...usage });
    if (!aside) exchanges.push(exchangeOf(call, bytes, { status: reply.status, usage, ...notes }));
    return reply;
  }

  const server = createServer(async (request, response) => {
    const failed = (error: Error): Reply =>
      refusal(400, `The model double could not answer. ${error?.message ?? error}`);
    await respond(request)
      .then((reply) => send(reply, response))
      .catch((error) => send(failed(error), response));
  });
  const { port = 0, socket } = options;
  await once(socket ? server.listen(socket) : server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${socket ? port : (server.address() as AddressInfo).port}`,
    exchanges,
    served,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function send({ status, contentType, headers, body, cut }: Reply, response: ServerResponse): void {
  response.writeHead(status, { ...headers, 'content-type': contentType });
  if (cut) response.write(body, () => response.destroy());
  else response.end(body);
}
