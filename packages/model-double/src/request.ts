import type { IncomingMessage } from 'node:http';
import type { Protocol } from './protocol.ts';
import type { Call } from './source.ts';

/** Twice what the vendors take. */
const MAX_MEGABYTES = 64;

/** Throws with the cause if the request is too large, or not one of its protocol. */
export async function readCall(request: IncomingMessage, protocol: Protocol): Promise<{ call: Call; bytes: Buffer }> {
  const { url = '', headers } = request;
  const [path, bytes] = [pathOf(request), await bodyOf(request)];
  try {
    const body = JSON.parse(bytes.toString());
    return { bytes, call: { protocol, url, path, headers, body, conversation: protocol.read(body, path) } };
  } catch (cause) {
    const fault = cause instanceof SyntaxError ? 'is not JSON' : `does not have the form that ${path} takes`;
    throw new Error(`The request ${fault}. ${(cause as Error).message}`, { cause });
  }
}

export function pathOf({ url = '' }: IncomingMessage): string {
  return url.replace(/\?.*/, '');
}

/** What is past the limit is read and dropped, since a client that is cut off while it sends never sees the answer. */
async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let room = MAX_MEGABYTES * 1e6;
  for await (const chunk of request) {
    room -= chunk.length;
    if (room >= 0) chunks.push(chunk);
  }
  if (room < 0) throw new Error(`The request is over the limit of ${MAX_MEGABYTES} MB.`);
  return Buffer.concat(chunks);
}
