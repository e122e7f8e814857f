import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { HostOutput } from '../host.ts';

const MEGABYTE = 1024 * 1024;
// A session names itself in its first lines and gives its result in the last.
const STDOUT = { head: 4 * MEGABYTE, tail: 28 * MEGABYTE };
const STDERR = { head: 0, tail: 16 * 1024 };
const EVENT = /^[ \t]*\{.*\}(?=[ \t]*$)/gm;
const PLAIN_TAIL = 16 * 1024;

/** What a session has printed so far. Of a flood it keeps the events at both ends, and the last of the plain text. */
export function readOutput(folder: string): Pick<HostOutput, 'lines' | 'stderr'> {
  const stdout = readEnds(join(folder, 'stdout'), STDOUT);
  const cut = stdout.length > PLAIN_TAIL ? stdout.lastIndexOf('\n', stdout.length - PLAIN_TAIL) + 1 : 0;
  const last = stdout.slice(cut).split(/\r?\n/);
  return {
    lines: [...(stdout.slice(0, cut).match(EVENT) ?? []), ...(last.at(-1) ? last : last.slice(0, -1))],
    stderr: readEnds(join(folder, 'stderr'), STDERR),
  };
}

function readEnds(path: string, { head, tail }: typeof STDOUT): string {
  if (!existsSync(path)) return '';
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const part = (position: number, length: number): string => {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.toString('utf8', 0, readSync(file, bytes, 0, length, position));
    };
    return size <= head + tail ? part(0, size) : `${part(0, head)}\n${part(size - tail, tail)}`;
  } finally {
    closeSync(file);
  }
}
