import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parse } from 'jsonc-parser';

/** A file that the host keeps, or the empty text if it has none. */
export function textAt(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
}

/** As much as can be read of the host's settings, which may hold comments. */
export function settingsAt<Settings>(path: string): Partial<Settings> {
  const settings = parse(textAt(path));
  return typeof settings === 'object' ? (settings ?? {}) : {};
}

/** The folder and those around it, innermost first. */
export function ancestry(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestry(dirname(folder))];
}
