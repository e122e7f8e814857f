import { tmpdir } from 'node:os';
import { runProcess } from '@pan/runners';
import type { Env, Host } from '../host.ts';

const TIMEOUT_MS = 10_000;

/** Undefined if the host's program is missing, or does not say. */
export async function hostVersion({ name }: Pick<Host, 'name'>, env: Env): Promise<string | undefined> {
  const asking = runProcess([name, '--version'], { cwd: tmpdir(), env, timeoutMs: TIMEOUT_MS });
  const answer = await asking.catch(() => undefined);
  return answer?.exitCode === 0 ? /\d+\.\d+\.\d+(?:-[\w.]*\w)?/.exec(answer.output)?.[0] : undefined;
}
