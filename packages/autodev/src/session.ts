import type { Host, LaunchRequest } from '@pan/adapters';
import { runProcess } from '@pan/runners';
import type { AgentStep, Unit } from './units.ts';

/** As much of a host as the loop needs. */
export type Launcher = Pick<Host, 'name' | 'launch' | 'readResult'>;

export interface SessionRequest {
  host: Launcher;
  cwd: string;
  step: AgentStep;
  phase: string;
  notes: string | undefined;
  maxUsd: number;
  timeoutMs: number;
  env: LaunchRequest['env'];
  signal: AbortSignal | undefined;
}

const COMMANDS = { plan: 'plan-phase', execute: 'exec-phase', verify: 'verify-phase' } as const;
// Only the end says why a host failed. Standard output is kept whole, since some hosts spread their cost over it.
const KEPT_ERROR_LINES = 200;

/** Runs one step in a fresh headless process. */
export async function runSession({
  host,
  cwd,
  step,
  phase,
  notes,
  maxUsd,
  timeoutMs,
  env,
  signal,
}: SessionRequest): Promise<Pick<Unit, 'ok' | 'said' | 'timed_out' | 'cost_usd' | 'tokens'>> {
  const launch = host.launch({
    command: COMMANDS[step],
    args: [phase, '--unattended'],
    root: cwd,
    notes,
    maxUsd,
    env: { ...env, PAN_UNATTENDED: '1' },
  });
  const printed = { stdout: [] as string[], stderr: [] as string[] };
  const onLine = (line: string, stream: keyof typeof printed): void => {
    printed[stream].push(line);
    if (printed.stderr.length > KEPT_ERROR_LINES) printed.stderr.shift();
  };
  const { exitCode, timedOut } = await runProcess(launch.argv, {
    cwd,
    env: launch.env,
    input: launch.stdin,
    timeoutMs,
    signal,
    onLine,
  });
  if (timedOut) return { ok: false, timed_out: true };
  const { ok, text, error, costUsd, tokens } = host.readResult({
    lines: printed.stdout,
    stderr: printed.stderr.join('\n'),
    exitCode,
    env: launch.env,
  });
  return { ok, said: ok ? text : error, cost_usd: costUsd, tokens };
}
