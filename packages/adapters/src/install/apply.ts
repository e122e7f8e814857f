import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type StagedWrite, stageWrite } from '@pan/store';
import type { Change } from './change.ts';
import { removeEmptyFolders } from './disk.ts';
import type { Job } from './jobs.ts';

const REMOVE = { recursive: true, force: true };

/**
 * Writes all new content beside its place, and only then moves it in. So a full disk, a read-only folder or an abort
 * changes nothing, for any host.
 */
export async function applyJobs(jobs: readonly Job[], signal?: AbortSignal): Promise<void> {
  const staged: StagedWrite[] = [];
  const newFolders: string[] = [];
  try {
    for (const { plan, target } of jobs) {
      for (const change of plan) staged.push(stage(change, target.folder, newFolders));
      // A signal is heard only between turns of the event loop.
      await setImmediate();
      signal?.throwIfAborted();
    }
  } catch (error) {
    for (const folder of newFolders) rmSync(folder, REMOVE);
    for (const { discard } of staged) discard();
    throw error;
  }
  try {
    for (const { commit } of staged) await commit();
  } finally {
    for (const { discard } of staged) discard();
  }
}

function stage(change: Change, folder: string, newFolders: string[]): StagedWrite {
  const path = join(folder, change.path);
  if (change.action === 'keep') return later(() => {});
  if (change.action === 'remove') {
    return later(() => {
      rmSync(path, REMOVE);
      removeEmptyFolders(dirname(path), folder);
    });
  }
  const made = mkdirSync(dirname(path), { recursive: true });
  if (made) newFolders.push(made);
  // Waiting for the disk would take most of the time, for files that the next install can write again.
  if (change.action !== 'copy') return stageWrite(path, change.content, { flush: !change.isStock });

  const copy = `${path}.new`;
  newFolders.push(copy);
  rmSync(copy, REMOVE);
  try {
    cpSync(change.from, copy, { recursive: true });
  } catch (error) {
    // Node names the source, whichever side failed.
    throw Object.assign(error as Error, { path });
  }
  return later(() => {
    rmSync(path, REMOVE);
    renameSync(copy, path);
  });
}

function later(act: () => void): StagedWrite {
  return { commit: async () => act(), discard() {} };
}
