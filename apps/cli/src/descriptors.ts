// Standard input and output without streams, which take as long to set up as a quick verb takes to run.
import { readSync, writeSync } from 'node:fs';

const CHUNK_BYTES = 65_536;

/** Throws a RangeError past `maxBytes`. */
export function readAll(descriptor: number, maxBytes: number): string {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= maxBytes; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = whenReady(() => readSync(descriptor, chunk));
    if (length === 0) return Buffer.concat(chunks).toString();
    chunks.push(chunk.subarray(0, length));
    total += length;
  }
  throw new RangeError(`The input is larger than ${maxBytes / 2 ** 20} MB.`);
}

/** A reader that has gone away, as `head` does, is no error. */
export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

/** The other end may have handed over a pipe that does not block. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
