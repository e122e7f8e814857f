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
// A host's result is among its last lines, and a long session prints many.
const KEPT_LINES = 200;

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
}: SessionRequest): Promise<Pick<Unit, 'ok' | 'said' | 'timed_out' | 'cost_usd'>> {
  const launch = host.launch({
    command: COMMANDS[step],
    args: [phase, '--unattended'],
    notes,
    maxUsd,
    env: { ...env, PAN_UNATTENDED: '1' },
  });
  const printed = { stdout: [] as string[], stderr: [] as string[] };
  const onLine = (line: string, stream: keyof typeof printed): void => {
    if (printed[stream].push(line) > KEPT_LINES) printed[stream].shift();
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
  const { ok, text, error, costUsd } = host.readResult({
    lines: printed.stdout,
    stderr: printed.stderr.join('\n'),
    exitCode,
  });
  return { ok, said: ok ? text : error, cost_usd: costUsd };
}
