import fs from 'node:fs';

/** The file's text exactly as stored, byte order mark included, or undefined if there is no such file. */
export async function readText(path: string): Promise<string | undefined> {
  try {
    return await fs.promises.readFile(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Replaces the file in one step, so that no reader and no crash sees half of it. Creates missing folders. */
export async function writeAtomic(path: string, content: string | Uint8Array): Promise<void> {
  // Loaded on first use: it installs signal handlers, which a program that only reads should not get.
  const { writeFile } = await import('atomically');
  await writeFile(path, content);
}
