import { statSync } from 'node:fs';
import { PanError } from './error.ts';

/** Throws if the file is larger, without reading it. A missing file passes. */
export function requireAtMost(megabytes: number, path: string, fix = 'Check that it is the right file.'): void {
  const { size = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
  if (size <= megabytes * 1e6) return;
  throw new PanError('too_large', `${path} is over the limit of ${megabytes} MB.`, { fix, file: path });
}
