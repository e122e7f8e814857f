import { resolve } from 'node:path';
import { pathWithin } from '@pan/store';
import { type Hello, Host, type Launch } from './host.ts';
import { newJournal, settingOf, takeJournal } from './journal.ts';
import { type Peer, within } from './peer.ts';
import { type Lane, type Rig, type RigOptions, TRACE, type Trial, type TrialResult } from './types.ts';

/** A trial as a worker gets it. */
export interface Request {
  unit: string;
  setting: string;
  journal: string;
  bail: boolean;
  skip: readonly string[];
}

export interface Service {
  launch: Launch;
  /** JSON by default. */
  encode?(request: Request): string;
}

interface Worker {
  peer: Peer;
  unit: string;
  isUsed: boolean;
  /** Settles when the host has seen it end. */
  ended?: Promise<unknown>;
}

const TIME_TO_END_MS = 5000;

/** For a runner that stays up and is told over a socket what to run. Undefined if it does not offer that. */
export async function servedRig(service: Service, options: RigOptions): Promise<Rig | undefined> {
  const first = new ServedLane(service, options);
  const lanes = [first];
  const close = async (): Promise<void> => void (await Promise.all(lanes.map((lane) => lane.close())));
  const hello = await first.hello();
  if (!hello) return close().then(() => undefined);
  const units = hello.units.map(({ key, file: path }) => {
    const file = pathWithin(options.root, resolve(options.root, path)) ?? path;
    return { key, name: file, file };
  });
  const lane = (number: number): Lane => (lanes[number] ??= new ServedLane(service, options));
  return { units, isParallel: hello.isParallel ?? false, lane, close };
}

export class ServedLane implements Lane {
  #host: Host | undefined;
  #greeting: ReturnType<Host['accept']> | undefined;
  #worker: Worker | undefined;

  constructor(
    readonly service: Service,
    readonly options: RigOptions,
  ) {}

  async hello(): Promise<Hello | undefined> {
    this.#host ??= new Host(this.service.launch, this.options);
    this.#greeting ??= within(this.options.timeoutMs, this.#host.accept());
    return (await this.#greeting)?.hello;
  }

  async run(trial: Trial): Promise<TrialResult> {
    const { unit, mutant, skip, fresh, timeoutMs } = trial;
    // A runner without workers runs its files one after another in one process anyway.
    if (fresh || (this.#worker?.ended && this.#worker.unit !== unit.key)) await this.retire();
    const journal = newJournal(this.options.folder);
    const request = { unit: unit.key, setting: settingOf(trial, journal), journal, bail: mutant !== TRACE, skip };
    const hello = await this.hello();
    this.#worker ??= await this.#open(request);
    const worker = this.#worker;
    const isClean = !worker?.isUsed || Boolean(hello?.isolates);
    if (worker) worker.isUsed = true;

    const started = performance.now();
    const asking = worker?.peer.ask((this.service.encode ?? JSON.stringify)(request));
    const ending = await within(
      timeoutMs,
      Promise.resolve(asking).then((answer) => (answer ? 'finished' : 'crashed')),
    );
    const ms = performance.now() - started;
    if (ending !== 'finished') await this.#kill();
    else if ((fresh && mutant > TRACE) || (await asking) === 'spent') await this.retire();
    this.options.signal?.throwIfAborted();
    const entries = takeJournal(journal);
    const isTold = ending === 'finished' || entries.ending === 'overran';
    return { ...entries, ending: isTold ? entries.ending : (ending ?? 'timed_out'), ms, isClean };
  }

  /** Makes the next trial start in a new process. */
  async retire(): Promise<void> {
    const worker = this.#worker;
    if (!worker) return;
    if (!worker.ended) return this.close();
    this.#worker = undefined;
    worker.peer.hangUp();
    if (!(await within(TIME_TO_END_MS, worker.ended))) await this.#kill();
  }

  async close(): Promise<void> {
    await this.#forget()?.close();
  }

  async #open(request: Request): Promise<Worker | undefined> {
    const { peer, hello } = (await this.#greeting) ?? {};
    if (!peer || !this.#host) return undefined;
    if (!hello?.hasWorkers) return { peer, unit: request.unit, isUsed: false };
    const ended = peer.ask(JSON.stringify(request));
    const worker = await within(
      this.options.timeoutMs,
      Promise.race([this.#host.accept(), ended.then(() => undefined)]),
    );
    return worker && { peer: worker.peer, unit: request.unit, isUsed: false, ended };
  }

  async #kill(): Promise<void> {
    await this.#forget()?.kill();
  }

  #forget(): Host | undefined {
    const host = this.#host;
    this.#host = this.#greeting = this.#worker = undefined;
    return host;
  }
}
