import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync, futimesSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { watchTree } from '@pan/runners';
import { PanError } from '@pan/store';
import type { Launch } from '../host.ts';

export const MAX_OUTPUT_MB = 512;
const PULSE_MS = 100;

/** Why a host was not left to end by itself. */
export type Cut = 'timeout' | 'flood' | 'stopped';

interface Supervision {
  cwd: string;
  /** Gets the files `stdout` and `stderr`, whose times `lastSignOfLife` reads. */
  folder: string;
  timeoutMs: number;
  signal: AbortSignal | undefined;
  /** Asked several times a second. */
  shouldStop(): boolean;
}

/** The host writes straight to files, so whatever it has reported outlasts this process. */
export async function supervise(
  { argv: [program, ...args], env, stdin }: Launch,
  { cwd, folder, timeoutMs, signal, shouldStop }: Supervision,
): Promise<{ exitCode: number | null; cut: Cut | undefined }> {
  const files = [openSync(join(folder, 'stdout'), 'a'), openSync(join(folder, 'stderr'), 'a')] as const;
  let pulse: NodeJS.Timeout | undefined;
  try {
    const child = spawn(program, args, { cwd, env, stdio: ['pipe', ...files], detached: process.platform !== 'win32' });
    if (child.pid === undefined) {
      const [cause] = await once(child, 'error');
      const message = `${program} could not be started (${cause.code}).`;
      throw new PanError('program_missing', message, { fix: 'Install it, or put it on the PATH.', cause });
    }
    const watchdog = watchTree(child.pid, join(folder, 'frozen'));
    const beat = (): void => futimesSync(files[1], new Date(), new Date());
    child.stdin?.on('error', () => {}).end(stdin);

    const deadline = performance.now() + timeoutMs;
    const whyCut = (): Cut | undefined => {
      if (performance.now() > deadline) return 'timeout';
      if (files.some((file) => fstatSync(file).size > MAX_OUTPUT_MB * 1024 ** 2)) return 'flood';
      return signal?.aborted || shouldStop() ? 'stopped' : undefined;
    };
    let cut: Cut | undefined;
    let struck: Promise<void> | undefined;
    pulse = setInterval(() => {
      beat();
      cut ??= whyCut();
      // The host is ended even if its watchdog has been.
      if (cut) struck ??= watchdog.strike().then(() => void child.kill('SIGKILL'));
    }, PULSE_MS);

    const [exitCode] = await once(child, 'exit');
    clearInterval(pulse);
    beat();
    await (struck ?? watchdog.dismiss());
    return { exitCode: cut ? null : exitCode, cut };
  } finally {
    clearInterval(pulse);
    for (const file of files) closeSync(file);
  }
}

/** When the host last printed, was last watched, or was frozen by its watchdog. Zero if it never started. */
export function lastSignOfLife(folder: string): number {
  const timeOf = (name: string): number => statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.max(...['stdout', 'stderr', 'frozen'].map(timeOf));
}
