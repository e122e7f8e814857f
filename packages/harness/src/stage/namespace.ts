import { spawnSync } from 'node:child_process';
import { findProgram } from '@pan/adapters';
import { asset } from '../assets.ts';
import { Unavailable } from '../outcomes.ts';

// Each process has a network of its own, so the port is always free.
export const MODEL_PORT = 4010;

/** Turns a command line into one that runs with no network but the loopback interface, where the double answers. */
export type Seal = (argv: readonly string[], socket: string) => string[];

/** Throws `Unavailable` if this machine cannot make such a namespace. */
export function sealer(): Seal {
  const flag = process.getuid?.() === 0 ? '-n' : '-rn';
  const unavailable = (why: string): Unavailable =>
    new Unavailable(`Hosts only run in a network namespace, which takes Linux, \`unshare ${flag}\` and \`ip\`: ${why}`);
  const unshare = findProgram({ name: 'unshare' }, process.env);
  const ip = findProgram({ name: 'ip' }, { PATH: `${process.env.PATH}:/usr/sbin:/sbin` });
  if (!unshare || !ip) throw unavailable(`\`${unshare ? 'ip' : 'unshare'}\` is not on the PATH.`);

  const { status, stderr, error } = spawnSync(unshare, [flag, ip, 'link', 'set', 'lo', 'up'], { encoding: 'utf8' });
  if (status !== 0) throw unavailable(error?.message ?? (stderr.trim() || 'this machine refuses one.'));
  const enter = [unshare, flag, '/bin/sh', '-c', '"$0" link set lo up && exec "$@"', ip];
  return (argv, socket) => [...enter, process.execPath, asset('relay.cjs'), socket, String(MODEL_PORT), ...argv];
}
