import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PanError } from '@pan/store';
import { forEachLine } from './lines.ts';
import { watchTree } from './watchdog.ts';

export interface ProcessOptions {
  cwd: string;
  /** The whole environment. The default is this process's own. */
  env?: NodeJS.ProcessEnv;
  /** Written to standard input, which is otherwise empty. */
  input?: string;
  timeoutMs?: number;
  /** Aborting ends the whole process tree and rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Receives each line as it is printed, less its colours. A line is cut at about 16 million characters. */
  onLine?: ((line: string, stream: 'stdout' | 'stderr') => void) | undefined;
}

export interface ProcessResult {
  /** Null if a signal or the timeout ended the process. */
  exitCode: number | null;
  timedOut: boolean;
  /** The last 8,000 characters of standard output and standard error together. */
  output: string;
  durationMs: number;
}

export const TAIL_LENGTH = 8000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const DRAIN_MS = 1000;

/**
 * Runs a program, or a shell command if given a string. No process of its tree outlives the call or this process.
 * Throws `program_missing` if it cannot be started.
 */
export async function runProcess(command: string | readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, env, input, timeoutMs = Infinity, signal, onLine } = options;
  signal?.throwIfAborted();
  const started = performance.now();
  const shell = typeof command === 'string';
  const [program = '', ...args] = shell ? [command] : command;
  const child = spawn(program, args, { cwd, env, shell, detached: process.platform !== 'win32' });
  if (child.pid === undefined) {
    const [cause] = await once(child, 'error');
    const message = `${program} could not be started in ${cwd} (${cause.code}).`;
    throw new PanError('program_missing', message, { fix: 'Install it, or put it on the PATH.', cause });
  }

  const watchdog = watchTree(child.pid);
  const stop = new AbortController();
  let struck: Promise<void> | undefined;
  const strike = (): void => {
    struck ??= watchdog.strike();
  };
  stop.signal.addEventListener('abort', strike);
  const abort = (): void => stop.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  const timer = setTimeout(strike, Math.min(timeoutMs, LONGEST_TIMER_MS));

  let output = '';
  child.stdin.on('error', () => {}).end(input);
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (chunk: string) => {
      output = (output + chunk.slice(-TAIL_LENGTH)).slice(-TAIL_LENGTH);
    });
    if (!onLine) continue;
    forEachLine(child[name], (line) => {
      try {
        onLine(line, name);
      } catch (error) {
        stop.abort(error);
      }
    });
  }

  const closed = once(child, 'close');
  const [exitCode] = await once(child, 'exit');
  clearTimeout(timer);
  stop.signal.removeEventListener('abort', strike);
  await (struck ?? watchdog.dismiss());
  // A daemon that left the group may hold the pipes open for ever.
  const hangUp = setTimeout(() => setImmediate(() => child.stdio.map((stream) => stream?.destroy())), DRAIN_MS);
  await closed;
  clearTimeout(hangUp);
  signal?.removeEventListener('abort', abort);
  stop.signal.throwIfAborted();
  const timedOut = struck !== undefined;
  return {
    exitCode: timedOut ? null : exitCode,
    timedOut,
    output,
    durationMs: Math.round(performance.now() - started),
  };
}
