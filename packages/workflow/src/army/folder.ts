import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Planning } from '@pan/planning';

/** A folder for what only this checkout needs. It keeps itself out of git. */
export function localFolder({ dir }: Planning, name: string): string {
  const folder = join(dir, name);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, '.gitignore'))) writeFileSync(join(folder, '.gitignore'), '*\n');
  return folder;
}
