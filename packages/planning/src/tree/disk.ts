import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { ioFailure, PanError } from '@pan/store';
import { checkSize } from '../limits.ts';
import { type Stamp, stampOf, type Traced } from './footprint.ts';

// Strict, because text that was decoded with losses would be written back with them.
const UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

const PEEK = Buffer.alloc(8192);

/** The files of a project, by their paths from its root. Reads are synchronous: they are many and small. */
export class Disk {
  readonly root: string;
  /** By path. Only the first look counts: if the answer rests on two versions, it lapses with the older. */
  private seen: { files: Map<string, Stamp>; folders: Map<string, string> } | undefined;

  constructor(root: string) {
    this.root = root;
  }

  path(file: string): string {
    return isAbsolute(file) ? file : `${this.root}/${file}`;
  }

  get isTracing(): boolean {
    return this.seen !== undefined;
  }

  /** What `work` gives, and all that it looked at. Traces do not nest. */
  async trace<T>(work: () => T | Promise<T>): Promise<Traced<T>> {
    const seen: Disk['seen'] = { files: new Map(), folders: new Map() };
    this.seen = seen;
    try {
      const value = await work();
      const folders = [...seen.folders].map(([path, names]) => ({ path, names }));
      return { value, footprint: { files: [...seen.files.values()], folders } };
    } finally {
      this.seen = undefined;
    }
  }

  exists(file: string): boolean {
    try {
      return statSync(this.visit(file), { throwIfNoEntry: false }) !== undefined;
    } catch (error) {
      // Nothing lies under a file, such as the `.git` of a worktree.
      if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return false;
      throw error;
    }
  }

  /** `stem` and `ending`, with a number between them if that name is taken. */
  freeName(stem: string, ending = ''): string {
    let name = stem + ending;
    for (let copy = 2; this.exists(name); copy++) name = `${stem}-${copy}${ending}`;
    return name;
  }

  read(file: string): string {
    return decode(this.bytes(file), file);
  }

  bytes(file: string): Buffer {
    try {
      checkSize(statSync(this.visit(file)).size, file);
      return readFileSync(this.path(file));
    } catch (cause) {
      throw unreadable(file, cause);
    }
  }

  /** Names in a folder, sorted. A missing folder is empty. */
  list(folder: string): { files: string[]; folders: string[] } {
    const listing = { files: [] as string[], folders: [] as string[] };
    const entries = listed(folder, () => readdirSync(this.visit(folder), { withFileTypes: true }));
    this.noteNames(
      folder,
      entries.map(({ name }) => name),
    );
    for (const entry of entries) {
      const target = entry.isSymbolicLink()
        ? statSync(this.visit(`${folder}/${entry.name}`), { throwIfNoEntry: false })
        : entry;
      if (target) (target.isDirectory() ? listing.folders : listing.files).push(entry.name);
    }
    return { files: listing.files.sort(), folders: listing.folders.sort() };
  }

  /** The same, files and folders together, which is quicker. */
  names(folder: string): string[] {
    const names = listed(folder, () => readdirSync(this.path(folder)));
    this.noteNames(folder, names);
    return names.sort();
  }

  /** What comes before `mark`, to tell whether a file is worth parsing. Undefined unless that is near its start. */
  peek(file: string, mark: string): string | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.visit(file), 'r');
      const length = readSync(descriptor, PEEK, 0, PEEK.length, 0);
      const end = PEEK.indexOf(mark, 0, 'latin1');
      return end >= 0 && end + mark.length <= length ? PEEK.toString('latin1', 0, end) : undefined;
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** The path of something that is about to be read. */
  private visit(file: string): string {
    const path = this.path(file);
    if (this.seen?.files.has(path) === false) this.seen.files.set(path, stampOf(path));
    return path;
  }

  private noteNames(folder: string, names: readonly string[]): void {
    const path = this.path(folder);
    if (this.seen?.folders.has(path) === false) this.seen.folders.set(path, names.join('/'));
  }
}

export function decode(bytes: Buffer, file: string): string {
  try {
    return UTF8.decode(bytes);
  } catch (cause) {
    throw new PanError('unreadable_file', `${file} cannot be read: it is not UTF-8 text.`, {
      fix: 'Save it as UTF-8.',
      file,
      cause,
    });
  }
}

function listed<T>(folder: string, list: () => T[]): T[] {
  try {
    return list();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return [];
    throw unreadable(folder, cause);
  }
}

function unreadable(file: string, cause: unknown): unknown {
  const failure = ioFailure(Object.assign(cause as Error, { path: file }));
  return failure ? new PanError('unreadable_file', failure.message, { fix: failure.fix, file, cause }) : cause;
}
