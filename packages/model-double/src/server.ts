import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { anthropic } from './anthropic/index.ts';
import type { Protocol, Reply } from './protocol.ts';
import { type Conversation, nextStep, type Script, type Step } from './script.ts';

const PROTOCOLS: Protocol[] = [anthropic];

/** A request and its answer. Headers are not kept, since they hold the key. */
export interface Exchange extends Conversation {
  /** The request as it was sent. */
  body: unknown;
  /** Undefined if the script had none, which the host sees as an API error. */
  step: Step | undefined;
}

export interface ModelDouble {
  /** The base URL to give the host. */
  url: string;
  exchanges: readonly Exchange[];
  close(): Promise<void>;
}

/** Serves the script on a free loopback port. */
export async function startDouble(script: Script): Promise<ModelDouble> {
  const exchanges: Exchange[] = [];
  const server = createServer(async (request, response) => {
    const { status, contentType, body } = await respond(request, script, exchanges);
    response.writeHead(status, { 'content-type': contentType }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    exchanges,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function respond(request: IncomingMessage, script: Script, exchanges: Exchange[]): Promise<Reply> {
  const [path = ''] = (request.url ?? '').split('?');
  const protocol = PROTOCOLS.find((candidate) => candidate.serves(path));
  if (!protocol) return { status: 404, contentType: 'text/plain', body: `The model double does not serve ${path}.` };
  try {
    const body = await json(request);
    const conversation = protocol.read(body);
    const step = nextStep(script, conversation);
    exchanges.push({ ...conversation, body, step });
    if (!step)
      return protocol.refuse(400, `The script has no step for turn ${conversation.turn} of this conversation.`);
    return 'fail' in step ? protocol.refuse(step.fail, 'A scripted failure.') : protocol.answer(step, conversation);
  } catch (error) {
    return protocol.refuse(400, `The model double could not answer: ${error}`);
  }
}
