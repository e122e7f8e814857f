import { join } from 'node:path';
import { digestOf } from '@pan/findings';
import { fieldsIn, PanError, readText, writeAtomic } from '@pan/store';

const TIMEOUT_MS = 60_000;
const MOST_BYTES = 64_000_000;

interface Request<T> {
  url: string;
  accept: string;
  signal: AbortSignal | undefined;
  /** The part of an answer that is worth keeping, as plain data. */
  keep(body: string): T;
}

/** Asks with the ETag of the answer that is kept in `folder`, so that what has not changed is not sent again. */
export async function fetchIfChanged<T>(folder: string, { url, accept, signal, keep }: Request<T>): Promise<T> {
  const file = join(folder, `${digestOf(`${accept} ${url}`)}.json`);
  const known: { etag?: string; value?: T } = fieldsIn(await readText(file));
  const headers = { accept, ...(known.etag && { 'if-none-match': known.etag }) };
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const ended = AbortSignal.any([timeout, ...(signal ? [signal] : [])]);
    const response = await fetch(url, { headers, signal: ended });
    const body = await bodyOf(response);
    if (known.value !== undefined && response.status === 304) return known.value;
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    const [etag, value] = [response.headers.get('etag'), keep(body)];
    if (etag) await writeAtomic(file, JSON.stringify({ etag, value }));
    return value;
  } catch (error) {
    signal?.throwIfAborted();
    const { message } = (timeout.reason ?? (error as Error).cause ?? error) as Error;
    // An address may hold a password, and this message goes into a workflow's log.
    const said = `${url} could not be read: ${message}.`.replace(/\/\/[^/\s]*@/g, '//');
    throw new PanError('unreachable', said, { fix: 'Check the address, or try again later.' });
  }
}

async function bodyOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES / 1e6} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
