import { createHash } from 'node:crypto';
import type { Blobs } from './blobs.ts';
import { splitNul } from './git.ts';

export interface TreeEntry {
  mode: string;
  id: string;
  /** In bytes; 0 for a submodule. */
  size: number;
}

export const FILE_MODE = '100644';
export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** The files of a commit or of a snapshot. It never changes. */
export class Tree {
  readonly id: string;
  readonly entries: ReadonlyMap<string, TreeEntry>;
  readonly paths: readonly string[];
  readonly #blobs: Blobs;

  /** `listing` is the output of `git ls-tree -r -l -z`. */
  constructor(id: string, listing: string, blobs: Blobs) {
    this.id = id;
    this.entries = new Map(splitNul(listing).map(parseEntry));
    this.paths = [...this.entries.keys()];
    this.#blobs = blobs;
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  /** The file as UTF-8 text with no byte order mark, or undefined if it is missing or a submodule. */
  async read(path: string): Promise<string | undefined> {
    const entry = this.entries.get(path);
    const blob = entry && entry.mode !== SUBMODULE_MODE ? await this.#blobs.read(entry.id) : undefined;
    return blob && new TextDecoder().decode(blob);
  }

  /** Equal for two trees whose included files are equal, whatever history led to them. */
  digest(include: (path: string) => boolean): string {
    const hash = createHash('sha256');
    for (const [path, { id }] of this.entries) if (include(path)) hash.update(`${id} ${path}\0`);
    return hash.digest('hex');
  }
}

function parseEntry(line: string): [string, TreeEntry] {
  const tab = line.indexOf('\t');
  const [mode = '', , id = '', size] = line.slice(0, tab).split(/ +/);
  return [line.slice(tab + 1), { mode, id, size: Number(size) || 0 }];
}
