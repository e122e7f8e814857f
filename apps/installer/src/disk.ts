import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

export function readIfPresent(folder: string, path: string): Buffer | undefined {
  const file = join(folder, path);
  return existsSync(file) ? readFileSync(file) : undefined;
}

/** Line endings do not count, since git may have changed them in a clone. */
export function fingerprint(content: string | Buffer): string {
  return createHash('sha256').update(content.toString().replaceAll('\r\n', '\n')).digest('hex');
}

/** Whether `copy` holds the files of `original`, and no others. */
export function isCopyOf(original: string, copy: string): boolean {
  const files = filesIn(original);
  return (
    existsSync(copy) &&
    filesIn(copy).length === files.length &&
    files.every((file) => readIfPresent(copy, file)?.equals(readFileSync(join(original, file))))
  );
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}
