import { existsSync } from 'node:fs';
import type { Planning } from '@pan/planning';

const NAMES = ['STOP', 'orchestration/abort'];
const LOOK_EVERY_MS = 250;

/** From the project's root. */
export function stopFiles({ folder }: Planning): string[] {
  return NAMES.map((name) => `${folder}/${name}`);
}

export function findStopFile(planning: Planning): string | undefined {
  return stopFiles(planning).find((file) => existsSync(planning.disk.path(file)));
}

/** Gives `work` a signal that the caller's own aborts, and so does a stop file. */
export async function withStopFile<T>(
  planning: Planning,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal, look: () => void) => Promise<T>,
): Promise<T> {
  const stopped = new AbortController();
  const abort = (): void => stopped.abort();
  const look = (): void => void ((signal?.aborted || findStopFile(planning)) && abort());
  const watch = setInterval(look, LOOK_EVERY_MS);
  signal?.addEventListener('abort', abort);
  try {
    return await work(stopped.signal, look);
  } finally {
    clearInterval(watch);
    signal?.removeEventListener('abort', abort);
  }
}
