import { readFile } from 'node:fs/promises';
import { writeFile } from 'atomically';

/** The file's text exactly as stored, byte order mark included, or undefined if there is no such file. */
export async function readText(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Replaces the file in one step, so that no reader and no crash sees half of it. Creates missing folders. */
export function writeAtomic(path: string, content: string | Uint8Array): Promise<void> {
  return writeFile(path, content);
}
