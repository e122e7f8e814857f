import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Makes a folder that ignores itself, so that the project's own ignore file needs no edit. Gives the folder. */
export function hideFromGit(folder: string): string {
  const file = join(folder, '.gitignore');
  if (existsSync(file) && readFileSync(file, 'utf8') === '*\n') return folder;
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, '*\n');
  return folder;
}
