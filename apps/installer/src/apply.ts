import { cp, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeAtomic } from '@pan/store';
import type { Plan } from './change.ts';

export async function apply(plan: Plan, folder: string): Promise<void> {
  for (const change of plan) {
    const path = join(folder, change.path);
    switch (change.action) {
      case 'create':
      case 'update':
        await writeAtomic(path, change.content);
        break;
      case 'copy':
        await rm(path, { recursive: true, force: true });
        await cp(change.from, path, { recursive: true });
        break;
      case 'remove':
        await rm(path, { recursive: true });
        await removeEmptyFolders(dirname(path), folder);
    }
  }
}

async function removeEmptyFolders(innermost: string, outermost: string): Promise<void> {
  try {
    for (let folder = innermost; folder.startsWith(outermost); folder = dirname(folder)) await rmdir(folder);
  } catch {
    // It holds something else, so it and those around it stay.
  }
}
