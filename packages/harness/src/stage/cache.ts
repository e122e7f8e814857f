import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { runProcess } from '@pan/runners';
import { PanError, withLock } from '@pan/store';
import { excerpt } from '../outcomes.ts';

/** Holds installed hosts and products. */
export function cacheFolder(): string {
  const { PAN_HARNESS_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(PAN_HARNESS_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'pan-harness'));
}

/** A folder of the cache, which is filled once however many processes ask for it. */
export async function cached(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(cacheFolder(), name);
  // Written last, so that interrupted work is done again.
  const stamp = join(folder, 'installed');
  while (!existsSync(stamp)) {
    mkdirSync(folder, { recursive: true });
    await withLock(folder, async () => {
      if (existsSync(stamp)) return;
      await fill(folder);
      writeFileSync(stamp, '');
    }).catch((error) => {
      // A download can outlast the lock's patience.
      if (error.code !== 'locked') throw error;
    });
  }
  return folder;
}

export async function npmInstall(folder: string, packages: readonly string[]): Promise<void> {
  await npm(folder, 'install', '--prefix', folder, '--no-audit', '--no-fund', '--ignore-scripts=false', ...packages);
}

export async function npm(cwd: string, ...args: string[]): Promise<void> {
  const { exitCode, output } = await runProcess(['npm', ...args], { cwd });
  if (exitCode === 0) return;
  throw new PanError('install_failed', `npm ${args[0]} failed: ${excerpt(output)}`, {
    fix: 'Check the names of the packages, and that the registry can be reached.',
  });
}
