import { statSync } from 'node:fs';
import { join } from 'node:path';
import { PanError } from './error.ts';

// The holder refreshes the lock while it lives, so only a killed process lets it go stale.
const STALE_MS = 5_000;
// For one holder. A queue that moves is waited for, however long it is.
const WAIT_MS = 60_000;

/** Runs `work` while no other process holds the folder's lock. The lock is not reentrant. */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const lockfilePath = join(folder, '.pan.lock');
  const release = await acquire(folder, lockfilePath);
  try {
    return await work();
  } finally {
    await release();
  }
}

async function acquire(folder: string, lockfilePath: string): Promise<() => Promise<void>> {
  const { lock } = await import('proper-lockfile');
  let holder: string | undefined;
  let deadline = 0;
  for (let pause = 5; ; pause = Math.min(pause * 2, 200)) {
    try {
      return await lock(folder, { lockfilePath, stale: STALE_MS });
    } catch (cause) {
      // The library's own retry would also wait out a missing or read-only folder.
      if ((cause as NodeJS.ErrnoException).code !== 'ELOCKED') throw cause;
      const current = holderOf(lockfilePath);
      if (current === undefined || current !== holder) [holder, deadline] = [current, Date.now() + WAIT_MS];
      if (Date.now() > deadline) {
        throw new PanError('locked', `Another PAN process has been editing ${folder} for over a minute.`, {
          fix: 'Wait for it to finish, or stop it, and run the command again.',
          cause,
        });
      }
      await new Promise((resume) => setTimeout(resume, pause * (0.5 + Math.random())));
    }
  }
}

/** Each holder makes the lock anew. Its inode alone may be reused, and its other times move as it is refreshed. */
function holderOf(lockfilePath: string): string | undefined {
  const made = statSync(lockfilePath, { throwIfNoEntry: false });
  return made && `${made.ino} ${made.birthtimeMs}`;
}
