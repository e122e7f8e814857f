import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { PanError } from '@pan/store';
import { checkSize } from '../limits.ts';

// Strict, because text that was decoded with losses would be written back with them.
const UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** The files of a project, by their paths from its root. Reads are synchronous: they are many and small. */
export class Disk {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  path(file: string): string {
    return resolve(this.root, file);
  }

  exists(file: string): boolean {
    return statSync(this.path(file), { throwIfNoEntry: false }) !== undefined;
  }

  /** `stem` and `ending`, with a number between them if that name is taken. */
  freeName(stem: string, ending = ''): string {
    let name = stem + ending;
    for (let copy = 2; this.exists(name); copy++) name = `${stem}-${copy}${ending}`;
    return name;
  }

  read(file: string): string {
    try {
      checkSize(statSync(this.path(file)).size, file);
      return UTF8.decode(readFileSync(this.path(file)));
    } catch (cause) {
      if (cause instanceof PanError) throw cause;
      const { code, message } = cause as NodeJS.ErrnoException;
      const [why, fix] =
        code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
          ? ['it is not UTF-8 text', 'Save it as UTF-8.']
          : [message.split(',')[0], 'Check the path, and that the file can be read.'];
      throw new PanError('unreadable_file', `${file} cannot be read: ${why}.`, { fix, file, cause });
    }
  }

  /** Names in a folder, sorted. A missing folder is empty. */
  list(folder: string): { files: string[]; folders: string[] } {
    const listing = { files: [] as string[], folders: [] as string[] };
    for (const entry of this.entries(folder)) {
      const target = entry.isSymbolicLink()
        ? statSync(this.path(`${folder}/${entry.name}`), { throwIfNoEntry: false })
        : entry;
      if (target) (target.isDirectory() ? listing.folders : listing.files).push(entry.name);
    }
    return { files: listing.files.sort(), folders: listing.folders.sort() };
  }

  private entries(folder: string): Dirent[] {
    try {
      return readdirSync(this.path(folder), { withFileTypes: true });
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      if (code === 'ENOENT' || code === 'ENOTDIR') return [];
      throw new PanError('unreadable_file', `${folder} cannot be listed: ${code}.`, {
        fix: 'Check its permissions.',
        file: folder,
        cause,
      });
    }
  }
}
