import { stripVTControlCharacters } from 'node:util';
import { type ProcessOptions, type ProcessResult, runProcess, TAIL_LENGTH } from '../process/run-process.ts';
import type { RunOptions } from '../types.ts';

/** Runs the processes of one suite under one deadline, and keeps the tail of what they print. */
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

  clearOutput(): void {
    this.#output = '';
  }

  show(text: string): void {
    this.#output = (this.#output + text.slice(-TAIL_LENGTH)).slice(-TAIL_LENGTH);
  }

  async run(command: string, options: Pick<ProcessOptions, 'cwd' | 'env' | 'onLine'>): Promise<ProcessResult> {
    if (this.timedOut) return { exitCode: null, timedOut: true, output: '', durationMs: 0 };
    const timeoutMs = Math.max(this.#deadline - performance.now(), 1);
    const result = await runProcess(command, { ...options, timeoutMs, signal: this.#signal });
    this.timedOut ||= result.timedOut;
    return result;
  }
}

/** The line of a failed command's output that is likeliest to say why. */
export function gistOf(output: string): string {
  const lines = stripVTControlCharacters(output).trim().split('\n');
  return (lines.findLast((line) => /^(?:\S+: )?\w*error\b.*\S{3}/i.test(line)) ?? lines.at(-1) ?? '')
    .trim()
    .slice(0, 300);
}
