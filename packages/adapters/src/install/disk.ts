import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isInside } from '@pan/store';

export function readIfPresent(folder: string, path: string): Buffer | undefined {
  const file = join(folder, path);
  return existsSync(file) ? readFileSync(file) : undefined;
}

/** Line endings do not count, since git may have changed them in a clone. */
export function fingerprint(content: string | Buffer): string {
  return hash('sha256', content.toString().replaceAll('\r\n', '\n'));
}

/** Whether `copy` holds every file of `original`. It may hold more, such as the runtime's own cache. */
export function isCopyOf(original: string, copy: string): boolean {
  return readdirSync(original, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .every((file) => readIfPresent(copy, relative(original, file))?.equals(readFileSync(file)));
}

export function removeEmptyFolders(innermost: string, outermost: string): void {
  try {
    for (let folder = innermost; isInside(outermost, folder); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // It holds something else, so it and those around it stay.
  }
}
