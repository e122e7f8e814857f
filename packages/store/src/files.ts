import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  promises,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { concerning } from './io-failure.ts';
import { requireAtMost } from './size-limit.ts';

/** New content that lies whole on the disk, beside the file that it is to replace. */
export interface StagedWrite {
  /** Puts it in place. This needs no more space. */
  commit(): Promise<void>;
  /** Does nothing after `commit`. */
  discard(): void;
}

// A string in Node holds little more.
const MOST_MEGABYTES = 500;
const STAGED = /^(.+)\.pan-[a-z\d]+\.tmp$/s;

/** The file's text exactly as stored, byte order mark included, or undefined if there is no such file. */
export async function readText(path: string): Promise<string | undefined> {
  requireAtMost(MOST_MEGABYTES, path, 'Move it away, or cut it down.');
  return promises.readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw concerning(path, error);
  });
}

/** Replaces the file in one step, so that no reader and no crash sees half of it. Creates missing folders. */
export async function writeAtomic(path: string, content: string | Uint8Array): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  await stageWrite(path, content).commit();
}

/** The half of an atomic write that a full disk can stop. Links, the file's mode and its owner are kept. */
export function stageWrite(path: string, content: string | Uint8Array, { flush = true } = {}): StagedWrite {
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync(path) : path;
  const staged = `${target}.pan-${Math.random().toString(36).slice(2, 10)}.tmp`;
  const discard = (): void => rmSync(staged, { force: true });
  const giveUp = (error: unknown): never => {
    if (existsSync(staged)) discard();
    throw concerning(path, error);
  };
  try {
    writeFileSync(staged, content, { flush, mode: old?.mode });
    if (old && process.getuid?.() === 0 && old.uid !== 0) chownSync(staged, old.uid, old.gid);
    if (old && statSync(staged).mode !== old.mode) chmodSync(staged, old.mode);
  } catch (error) {
    giveUp(error);
  }
  return { commit: () => replace(staged, target).catch(giveUp), discard };
}

/** Windows refuses to replace a file for as long as another program is reading it. */
async function replace(staged: string, target: string): Promise<void> {
  const { retryifySync } = await import('stubborn-utils');
  const isRetriable = (error: unknown): boolean => ['EPERM', 'EACCES', 'EBUSY'].includes(Object(error).code);
  retryifySync(renameSync, { isRetriable })({ timeout: 2_000 })(staged, target);
}

/** The file that a staged write is for, or undefined if the path is not of one. A kill leaves it behind. */
export function stagedFor(path: string): string | undefined {
  return STAGED.exec(path)?.[1];
}
