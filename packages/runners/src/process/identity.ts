import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

// A process id is given out again, so nothing here takes one for a process without a second sign.

const HAS_PROC = process.platform === 'linux';
const SWEEPS = 100;

/** When a process started, in a form that only serves to tell it from others. Undefined if it has ended. */
export function birthOf(pid: number): string | undefined {
  if (process.platform === 'win32') return unlessGone(() => process.kill(pid, 0)) && 'unknown';
  if (!HAS_PROC) return /^\s*[^Z\s]\S*\s+(.*\S)/.exec(ps('-o', 'stat=', '-o', 'lstart=', '-p', `${pid}`))?.[1];
  // The program's name comes before these fields, and may hold anything.
  const fields = procFile(pid, 'stat').split(') ').at(-1)?.split(' ') ?? [];
  return fields[0] === 'Z' ? undefined : fields[19];
}

/** A value for a child's environment. Its descendants inherit it, even those that leave its group and its tree. */
export function newMark(): string {
  return `${HAS_PROC ? birthOf(process.pid) : 0}-${randomUUID()}`;
}

/** Ends every process that carries the mark, and says whether there was one. */
export async function endMarked(mark: string): Promise<boolean> {
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const found = carriersOf(mark);
    if (found.length === 0) return sweep > 0;
    // A group that bears a carrier's id is of its making, and may hold a child that was given no environment.
    for (const target of found.flatMap((pid) => [-pid, pid])) unlessGone(() => process.kill(target, 'SIGKILL'));
    await sleep(10);
  }
  return true;
}

function carriersOf(mark: string): number[] {
  if (!HAS_PROC) {
    const lines = ps('-xEww', '-o', 'pid=', '-o', 'command=').split('\n');
    return lines.filter((line) => line.includes(mark)).map((line) => Number.parseInt(line, 10));
  }
  // No process that is older than the mark's maker can carry it, so those are not looked into.
  const since = Number.parseInt(mark, 10);
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0 && Number(birthOf(pid)) >= since && procFile(pid, 'environ').includes(mark));
}

function procFile(pid: number, name: string): string {
  return unlessGone(() => readFileSync(`/proc/${pid}/${name}`, 'latin1')) ?? '';
}

function ps(...args: string[]): string {
  return spawnSync('ps', args, { encoding: 'utf8', maxBuffer: Infinity, env: { PATH: '/bin:/usr/bin' } }).stdout ?? '';
}

function unlessGone<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    // It has ended, or is somebody else's.
    return undefined;
  }
}
