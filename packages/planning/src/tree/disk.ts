import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { PanError } from '@pan/store';
import { checkSize } from '../limits.ts';

// Strict, because text that was decoded with losses would be written back with them.
const UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

const PEEK = Buffer.alloc(8192);

/** The files of a project, by their paths from its root. Reads are synchronous: they are many and small. */
export class Disk {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  path(file: string): string {
    return isAbsolute(file) ? file : `${this.root}/${file}`;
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
    for (const entry of listed(folder, () => readdirSync(this.path(folder), { withFileTypes: true }))) {
      const target = entry.isSymbolicLink()
        ? statSync(this.path(`${folder}/${entry.name}`), { throwIfNoEntry: false })
        : entry;
      if (target) (target.isDirectory() ? listing.folders : listing.files).push(entry.name);
    }
    return { files: listing.files.sort(), folders: listing.folders.sort() };
  }

  /** The same, files and folders together, which is quicker. */
  names(folder: string): string[] {
    return listed(folder, () => readdirSync(this.path(folder))).sort();
  }

  /** The first few kilobytes, to tell whether a file is worth parsing. Empty if it cannot be read. */
  peek(file: string): string {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.path(file), 'r');
      return PEEK.toString('latin1', 0, readSync(descriptor, PEEK));
    } catch {
      return '';
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}

function listed<T>(folder: string, list: () => T[]): T[] {
  try {
    return list();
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
