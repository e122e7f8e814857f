import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';

// Reads for which "it is not there" is an ordinary answer. They come by the thousand, and are faster synchronous.

export function realPath(path: string): string | undefined {
  return orNothing(() => realpathSync.native(path));
}

export function listFolder(path: string): string[] {
  return orNothing(() => readdirSync(path)) ?? [];
}

export function textOf(path: string): string | undefined {
  return orNothing(() => readFileSync(path, 'utf8'));
}

export function isFile(path: string): boolean {
  return orNothing(() => statSync(path).isFile()) ?? false;
}

/** The files under a folder whose names match, as absolute paths. Links and installed packages are not entered. */
export function findFiles(folder: string, name: RegExp): string[] {
  return (orNothing(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return /^(?:\.git|node_modules|site-packages|incremental)$/.test(entry.name) ? [] : findFiles(path, name);
    return entry.isFile() && name.test(entry.name) ? [path] : [];
  });
}

function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
