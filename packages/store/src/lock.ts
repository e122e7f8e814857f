import { mkdirSync, readdirSync, rmdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { PanError } from './error.ts';
import { concerning } from './io-failure.ts';

const REFRESH_MS = 1_000;
// A claim lapses when its process is gone and it is no longer refreshed. Neither sign is enough alone: a busy machine
// can stall a holder for many seconds, and a process in another container cannot be seen.
const GONE_MS = 5_000;
// For a process id that has since been given to another program.
const SILENT_MS = 50_000;
// For one holder. A queue that moves is waited for, however long it is.
const WAIT_MS = 60_000;

/**
 * Runs `work` while no other process holds the folder's lock. The lock is not reentrant.
 * It is a folder of claims, and is held by the process whose claim is alone in it. Git sees neither: all are folders.
 */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const lock = join(folder, '.pan.lock');
  const claim = join(lock, `${process.pid}-${Math.random().toString(36).slice(2)}`);
  await acquire(folder, lock, claim).catch((error) => {
    throw error instanceof PanError ? error : concerning(folder, error);
  });
  const refresh = setInterval(() => unless(['ENOENT'], () => utimesSync(claim, new Date(), new Date())), REFRESH_MS);
  try {
    return await work();
  } finally {
    clearInterval(refresh);
    unless(['ENOENT'], () => rmdirSync(claim));
    unless(['ENOENT', 'ENOTEMPTY', 'EEXIST'], () => rmdirSync(lock));
  }
}

async function acquire(folder: string, lock: string, claim: string): Promise<void> {
  let holder: string | undefined;
  let deadline = 0;
  for (let pause = 5; ; pause = Math.min(pause * 1.5, 500)) {
    const current = claimsIn(lock).find((name) => !clearIfLapsed(lock, name));
    if (current === undefined && stake(lock, claim)) return;
    if (current === undefined || current !== holder) [holder, deadline] = [current, Date.now() + WAIT_MS];
    if (Date.now() > deadline) {
      throw new PanError('locked', `Another PAN process has been editing ${folder} for over a minute.`, {
        fix: 'Wait for it to finish, or stop it, and run the command again.',
      });
    }
    await new Promise((resume) => setTimeout(resume, pause * (0.5 + Math.random())));
  }
}

/** Of two that claim at once, at least one sees the other and withdraws. */
function stake(lock: string, claim: string): boolean {
  unless(['EEXIST'], () => mkdirSync(lock));
  // The last holder may only now be removing the folder.
  const isStaked = unless(['ENOENT'], () => mkdirSync(claim) ?? true);
  if (!isStaked) return false;
  if (claimsIn(lock).length === 1) return true;
  rmdirSync(claim);
  return false;
}

function claimsIn(lock: string): string[] {
  return unless(['ENOENT'], () => readdirSync(lock)) ?? [];
}

/** A claim's name is never used again, so clearing one cannot take the lock from whoever has it by now. */
function clearIfLapsed(lock: string, name: string): boolean {
  const claim = join(lock, name);
  // A claim from the future was made before the clock was set back.
  const silence = Math.abs(Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0));
  if (silence < GONE_MS || (silence < SILENT_MS && isRunning(Number.parseInt(name, 10)))) return false;
  rmSync(claim, { recursive: true, force: true });
  return true;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Undefined if the call fails in one of the ways that another process can cause. */
function unless<T>(codes: readonly string[], call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}
