import { runProcess } from '@pan/runners';
import type { Host, HostResult, LaunchRequest } from '../host.ts';

/** As much of a host as a session needs. */
export type Launcher = Pick<Host, 'name' | 'launch' | 'readResult'>;

export interface SessionRequest extends LaunchRequest {
  timeoutMs: number;
  signal?: AbortSignal | undefined;
}

export interface Session extends HostResult {
  argv: string[];
  /** Null if a signal ended the process. */
  exitCode: number | null;
  timedOut: boolean;
}

// Only the end says why a host failed. Standard output is kept whole, since some hosts spread their cost over it.
const KEPT_ERROR_LINES = 200;

/** Runs a host once, headless, in a fresh process in which nothing that belongs to people can be done. */
export async function runSession(host: Launcher, { timeoutMs, signal, ...request }: SessionRequest): Promise<Session> {
  const { argv, env, stdin } = host.launch({ ...request, env: { ...request.env, PAN_UNATTENDED: '1' } });
  const printed = { stdout: [] as string[], stderr: [] as string[] };
  const onLine = (line: string, stream: keyof typeof printed): void => {
    printed[stream].push(line);
    if (printed.stderr.length > KEPT_ERROR_LINES) printed.stderr.shift();
  };
  const { exitCode, timedOut } = await runProcess(argv, {
    cwd: request.root,
    env,
    input: stdin,
    timeoutMs,
    signal,
    onLine,
  });
  const result = host.readResult({ lines: printed.stdout, stderr: printed.stderr.join('\n'), exitCode, env });
  return { ...result, ok: result.ok && !timedOut, argv, exitCode, timedOut };
}
