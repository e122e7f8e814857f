import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { anthropic } from './anthropic/index.ts';
import { chat } from './chat/index.ts';
import { gemini } from './gemini/index.ts';
import type { Protocol, Reply } from './protocol.ts';
import { responses } from './responses/index.ts';
import { type Conversation, nextStep, type Script, type Step } from './script.ts';

const PROTOCOLS: Protocol[] = [anthropic, responses, chat, gemini];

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

/** Serves the script on the loopback interface, by default on any free port. */
export async function startDouble(script: Script, { port = 0 } = {}): Promise<ModelDouble> {
  const exchanges: Exchange[] = [];
  const server = createServer(async (request, response) => {
    const { status, contentType, body } = await respond(request, script, exchanges);
    response.writeHead(status, { 'content-type': contentType }).end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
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
    const aside = protocol.aside?.(body, path);
    if (aside) return aside;
    const conversation = protocol.read(body, path);
    const step = nextStep(script, conversation);
    exchanges.push({ ...conversation, body, step });
    if (!step) return refuse(400, `The script has no step for turn ${conversation.turn} of this conversation.`);
    return 'fail' in step ? refuse(step.fail, 'A scripted failure.') : protocol.answer(step, conversation);
  } catch (error) {
    return refuse(400, `The model double could not answer: ${error}`);
  }
}

/** In a shape that every vendor's client reads. */
function refuse(status: number, message: string): Reply {
  const error = { type: status < 500 ? 'invalid_request_error' : 'api_error', code: status, message };
  return { status, contentType: 'application/json', body: JSON.stringify({ type: 'error', error }) };
}
