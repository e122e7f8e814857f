import { stripVTControlCharacters } from 'node:util';
import { type ProcessOptions, runProcess, TAIL_LENGTH } from '../process/run-process.ts';
import type { RunOptions } from '../types.ts';

/** Runs the processes of one suite under one deadline, and keeps the tail of all that they print. */
export class Session {
  timedOut = false;
  #output = '';
  readonly #deadline: number;
  readonly #signal: AbortSignal | undefined;

  constructor({ timeoutMs, signal }: Pick<RunOptions, 'timeoutMs' | 'signal'>) {
    this.#deadline = performance.now() + timeoutMs;
    this.#signal = signal;
  }

  get output(): string {
    return stripVTControlCharacters(this.#output);
  }

  async run(command: string, options: Pick<ProcessOptions, 'cwd' | 'env' | 'onLine'>): Promise<number | null> {
    if (this.timedOut) return null;
    const timeoutMs = Math.max(this.#deadline - performance.now(), 1);
    const result = await runProcess(command, { ...options, timeoutMs, signal: this.#signal });
    this.timedOut ||= result.timedOut;
    this.#output = (this.#output + result.output).slice(-TAIL_LENGTH);
    return result.exitCode;
  }
}
