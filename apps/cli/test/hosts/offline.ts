import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { createFolder } from '@pan/fixtures';
import type { Exchange, Script } from '@pan/model-double';

const INSIDE = fileURLToPath(new URL('inside.mjs', import.meta.url));
const TIMEOUT_MS = 300_000;

// Each run has a network of its own, so the port is always free.
const PORT = 4010;
export const MODEL_URL = `http://127.0.0.1:${PORT}`;

export interface Job {
  script: Script;
  argv: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  stdin?: string;
}

export interface Outcome {
  stdout: string;
  stderr: string;
  exitCode: number | null;
  exchanges: Omit<Exchange, 'body'>[];
}

/** A scratch home, and a PATH with the pinned host, Node and the system's programs, but no `pan`. */
export function cleanEnvironment(hostBin: string): { HOME: string; TMPDIR: string; PATH: string } {
  const bin = createFolder();
  for (const program of ['node', 'npm', 'npx']) {
    const path = join(dirname(process.execPath), program);
    if (existsSync(path)) symlinkSync(path, bin.path(program));
  }
  return { HOME: createFolder().root, TMPDIR: createFolder().root, PATH: `${hostBin}:${bin.root}:/usr/bin:/bin` };
}

/** Runs a program and a scripted model together in a network namespace where nothing else can be reached. */
export async function runOffline(job: Job): Promise<Outcome> {
  const namespace = process.getuid?.() === 0 ? '-n' : '-rn';
  const inside = ['sh', '-c', 'ip link set lo up && exec "$0" "$1"', process.execPath, INSIDE];
  const child = spawn('unshare', [namespace, ...inside], { env: { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' } });
  try {
    // If it never starts, its exit says why.
    child.stdin.on('error', () => {}).end(JSON.stringify({ ...job, port: PORT, timeout: TIMEOUT_MS }));
    const [report, problem, [exitCode]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (exitCode !== 0) throw new Error(problem);
    return JSON.parse(report);
  } catch (cause) {
    const needs = `Hosts are only run in a network namespace, which takes Linux, \`unshare ${namespace}\` and \`ip\``;
    throw new Error(`${needs}. The run failed with: ${(cause as Error).message}`, { cause });
  }
}
