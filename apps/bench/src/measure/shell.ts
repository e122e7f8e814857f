import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { shellWord } from '@pan/page/words';

/** In milliseconds. The CPU time is that of the whole process tree. */
export interface Times {
  wall: number;
  cpu: number;
}

export interface Call {
  /** A line of bash. */
  line: string;
  input?: string | undefined;
  /** Keeps stdin open until the output matches, as a client of a server does. */
  hangUpOn?: RegExp | undefined;
  /** The exit code of a call that worked, if not 0. */
  exit?: number | undefined;
  patienceMs?: number;
}

export interface Place {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Scripts that a line may call by name, as if they were on the PATH. */
  programs: Record<string, string>;
}

export interface Outcome extends Times {
  exit: number;
  stdout: string;
  stderr: string;
}

const TIMES = /\ntook (\S+) (\S+) (\S+)\n$/;

/** Throws unless the call exits as it should, so that an error is never timed. */
export async function succeeding(call: Call, place: Place): Promise<Outcome> {
  const outcome = await timed(call, place);
  if (outcome.exit === (call.exit ?? 0)) return outcome;
  throw failure(call, `exited ${outcome.exit}`, outcome);
}

export function failure({ line }: Call, fault: string, { stdout, stderr }: Outcome): Error {
  return new Error(`\`${line}\` ${fault}: ${`${stdout}${stderr}`.replace(/\s+/g, ' ').slice(0, 800)}`);
}

/** Node cannot read a child's CPU time, so bash does. Its own start is not counted. */
async function timed(
  { line, input = '', hangUpOn, patienceMs = 120_000 }: Call,
  { cwd, env, programs }: Place,
): Promise<Outcome> {
  const functions = Object.entries(programs).map(([name, script]) => `${name}() { node ${shellWord(script)} "$@"; }`);
  const script = [...functions, "TIMEFORMAT=$'\\ntook %3R %3U %3S'", `time {\n${line}\n}`].join('\n');
  const child = spawn('bash', ['--norc', '-c', script], { cwd, env, detached: true });
  const end = (): unknown => process.kill(-Number(child.pid), 'SIGKILL');
  const timer = setTimeout(end, patienceMs);
  process.prependOnceListener('exit', end);
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    stdout += chunk;
    if (hangUpOn?.test(stdout)) child.stdin.end();
  });
  // A program need not read its input.
  child.stdin.on('error', () => {})[hangUpOn ? 'write' : 'end'](input);
  const [stderr, [exit]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  clearTimeout(timer);
  process.off('exit', end);
  if (exit === null) throw new Error(`\`${line}\` did not end in ${patienceMs / 1000} s.`);
  const [wall = Number.NaN, user = 0, system = 0] = TIMES.exec(stderr)?.slice(1).map(milliseconds) ?? [];
  return { exit, stdout, stderr: stderr.replace(TIMES, ''), wall, cpu: user + system };
}

function milliseconds(seconds: string): number {
  return Math.round(1000 * Number(seconds));
}
