import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { objectIn } from '@pan/store';
import { Peer, within } from './peer.ts';
import type { RigOptions } from './types.ts';

/** What a runner says when it is ready to serve. */
export interface Hello {
  units: { key: string; file: string }[];
  isParallel?: boolean;
  /** It starts another process for a unit, and that one runs the trials. */
  hasWorkers?: boolean;
  /** Each trial runs in a copy of the worker. */
  isolates?: boolean;
}

/** Starts a runner that will connect to the socket, and settles when it has ended. */
export type Launch = (socket: string, signal: AbortSignal) => Promise<unknown>;

const TIME_TO_TEAR_DOWN_MS = 10_000;
let sockets = 0;

/** The process tree of one runner that serves trials. */
export class Host {
  readonly #server: Server = createServer();
  readonly #stop = new AbortController();
  readonly #peers: Peer[] = [];
  readonly #ended: Promise<undefined>;

  constructor(launch: Launch, { folder, signal }: RigOptions) {
    const socket = join(folder, `s${sockets++}`);
    this.#server.on('error', () => this.#stop.abort()).listen(socket);
    const ending = launch(socket, AbortSignal.any([this.#stop.signal, ...(signal ? [signal] : [])]));
    this.#ended = ending.catch(() => {}).then(() => void this.#server.close());
  }

  /** The next process to connect, with its greeting. Undefined if the runner ends first. */
  async accept(): Promise<{ peer: Peer; hello: Hello } | undefined> {
    const [socket] = (await Promise.race([once(this.#server, 'connection').catch(() => {}), this.#ended])) ?? [];
    if (!socket) return undefined;
    const peer = new Peer(socket);
    this.#peers.push(peer);
    const hello = objectIn<Hello>(await peer.hear());
    return hello && { peer, hello };
  }

  /** Lets the runner tear down what it set up. */
  async close(): Promise<void> {
    for (const peer of this.#peers.toReversed()) peer.hangUp();
    await within(TIME_TO_TEAR_DOWN_MS, this.#ended);
    await this.kill();
  }

  async kill(): Promise<void> {
    this.#stop.abort();
    await this.#ended;
  }
}
