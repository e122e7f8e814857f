import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** In seconds. */
export interface Times {
  wall: number;
  cpu: number;
}

export function copyProject(from: string, to: string): void {
  execFileSync('cp', ['-a', from, to]);
  rmSync(join(to, '.git'), { recursive: true, force: true });
}

/** Commits the project without the named lines, so that they are its change. Each is `file` or `file:from-to`. */
export function makeChange(root: string, lines: readonly string[]): void {
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=', ...args], { cwd: root });
  const originals = lines.map((named) => {
    const [, file = '', from = 1, to = Infinity] = /^(.*?)(?::(\d+)-(\d+))?$/.exec(named) ?? [];
    const path = join(root, file);
    const text = readFileSync(path, 'utf8');
    const older = text
      .split('\n')
      .map((line, index) => (index + 1 >= Number(from) && index + 1 <= Number(to) ? '?' : line));
    writeFileSync(path, older.join('\n'));
    return { path, text };
  });
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--no-gpg-sign', '--message=Start');
  for (const { path, text } of originals.toReversed()) writeFileSync(path, text);
}

/** The CPU time is that of the whole process tree. */
export function timed(cwd: string, argv: string[]): Times {
  const script = 'TIMEFORMAT=" %R %U %S"; time "$@" >/dev/null';
  const { status, stderr } = spawnSync('bash', ['-c', script, 'timed', ...argv], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${argv.join(' ')} failed:\n${stderr.slice(-2000)}`);
  const [wall = 0, user = 0, system = 0] = stderr.trim().split(/\s+/).slice(-3).map(Number);
  return { wall, cpu: user + system };
}
