import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';

/** A process at the other end of a socket, which says hello and then answers each line with one. */
export class Peer {
  readonly #socket: Socket;
  readonly #lines: AsyncIterator<string>;

  constructor(socket: Socket) {
    this.#socket = socket.on('error', () => {});
    this.#lines = createInterface(socket)[Symbol.asyncIterator]();
  }

  /** Undefined once the process has gone. */
  hear(): Promise<string | undefined> {
    return this.#lines.next().then(
      ({ value }) => value,
      () => undefined,
    );
  }

  ask(line: string): Promise<string | undefined> {
    this.#socket.write(`${line}\n`);
    return this.hear();
  }

  hangUp(): void {
    this.#socket.end();
  }
}

/** Undefined if `work` takes longer. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.min(ms, 2 ** 31 - 1));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
