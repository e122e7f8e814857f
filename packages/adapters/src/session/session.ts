import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { endMarked, newMark } from '@pan/runners';
import { readText } from '@pan/store';
import type { Env, Host, HostResult, LaunchRequest } from '../host.ts';
import { readOutput } from './output.ts';
import { lastSignOfLife, MAX_OUTPUT_MB, supervise } from './process.ts';

/** As much of a host as a session needs. */
export type Launcher = Pick<Host, 'name' | 'launch' | 'readResult'>;

export interface SessionRequest extends LaunchRequest {
  timeoutMs: number;
  /** Aborting ends the host and rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** An empty folder in which the session leaves what `recoverSession` needs. By default, a temporary one. */
  folder?: string;
  /** Gets the command line before the host starts. */
  onLaunch?(argv: string[]): void;
  /** Gets what the host has reported so far, about every second. True ends the session. */
  shouldStop?(soFar: HostResult): boolean;
}

export interface Session extends HostResult {
  argv: string[];
  /** Null if a signal ended the process. */
  exitCode: number | null;
  timedOut: boolean;
  /** Whether `shouldStop` ended it. */
  stopped: boolean;
}

const LOOK_EVERY_MS = 1000;
// Reading a long session takes time, and is held to a small share of a core.
const IDLE_FACTOR = 30;
// A write that is under way when the host is frozen still lands.
const LAST_WRITE_MS = 10;

/**
 * Runs a host once, headless, in a fresh process in which nothing that belongs to people can be done.
 * Nothing that the host started outlives the call.
 */
export async function runSession(host: Launcher, options: SessionRequest): Promise<Session> {
  const { timeoutMs, signal, folder: given, onLaunch, shouldStop, ...request } = options;
  signal?.throwIfAborted();
  const mark = newMark();
  const launch = host.launch({ ...request, env: { ...request.env, PAN_UNATTENDED: '1', PAN_SESSION: mark } });
  const folder = given ?? mkdtempSync(join(tmpdir(), 'pan-session-'));
  const read = (exitCode: number | null): HostResult =>
    host.readResult({ ...readOutput(folder), exitCode, env: launch.env });

  let nextLook = performance.now() + LOOK_EVERY_MS;
  const look = (): boolean => {
    const started = performance.now();
    if (!shouldStop || started < nextLook) return false;
    const soFar = read(0);
    nextLook = started + Math.max(LOOK_EVERY_MS, (performance.now() - started) * IDLE_FACTOR);
    // One that has given its result is only closing down.
    return shouldStop(soFar) && !soFar.ok;
  };

  try {
    writeFileSync(join(folder, 'mark'), mark);
    onLaunch?.(launch.argv);
    const watch = { cwd: request.root, folder, timeoutMs, signal, shouldStop: look };
    const { exitCode, cut } = await supervise(launch, watch).finally(() => endMarked(mark));
    signal?.throwIfAborted();
    const result = read(exitCode);
    return {
      ...result,
      ...(cut && { ok: false }),
      ...(cut === 'flood' && { error: `${host.name} printed more than ${MAX_OUTPUT_MB} MB.` }),
      argv: launch.argv,
      exitCode,
      timedOut: cut === 'timeout',
      stopped: cut === 'stopped',
    };
  } finally {
    if (!given) rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * For a session whose starter was interrupted or killed: ends whatever is left of it, and reads what it had reported.
 * It is `ok` if it had given its result. `lastAlive`, in epoch milliseconds, is its last sign of life: a process
 * that has merely lingered gives none.
 */
export async function recoverSession(
  host: Launcher,
  { folder, env }: { folder: string; env: Env },
): Promise<HostResult & { lastAlive: number }> {
  const mark = await readText(join(folder, 'mark'));
  if (mark) await endMarked(mark);
  const lastSign = lastSignOfLife(folder);
  return {
    ...host.readResult({ ...readOutput(folder), exitCode: lastSign ? 0 : null, env }),
    lastAlive: lastSign && lastSign + LAST_WRITE_MS,
  };
}
