import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from 'node:fs';

type Entry = { kind: 'folder' } | { kind: 'link'; target: string } | { kind: 'file'; content: Buffer; mode: number };

/** Each path under a folder, parents first. */
export type Snapshot = ReadonlyMap<string, Entry>;

const FOLDER: Entry = { kind: 'folder' };

/**
 * Puts a folder back as it was, by rewriting only what differs. A copy would take longer than most verbs do, and would
 * change the paths and inodes by which git and the hosts know the files.
 */
export class Snapshots {
  readonly #root: string;
  readonly #skipped: RegExp;
  readonly #onDisk = new Map<string, { stamp: string; entry: Entry }>();

  constructor(root: string, skipped: RegExp) {
    this.#root = root;
    this.#skipped = skipped;
  }

  take(): Snapshot {
    return new Map(this.#walk(this.#root));
  }

  /** Returns whether anything differed. */
  restore(wanted: Snapshot): boolean {
    const found = this.take();
    const surplus = [...found].filter(([path, entry]) => wanted.get(path) !== entry);
    const missing = [...wanted].filter(([path, entry]) => found.get(path) !== entry);
    for (const [path] of surplus.toReversed()) rmSync(path, { recursive: true });
    for (const [path, entry] of missing) {
      if (entry.kind === 'folder') mkdirSync(path);
      else if (entry.kind === 'link') symlinkSync(entry.target, path);
      else writeFileSync(path, entry.content, { mode: entry.mode });
      this.#onDisk.set(path, { stamp: stampOf(lstatSync(path)), entry });
    }
    return surplus.length + missing.length > 0;
  }

  *#walk(folder: string): Iterable<[string, Entry]> {
    for (const child of readdirSync(folder, { withFileTypes: true })) {
      const path = `${folder}/${child.name}`;
      if (this.#skipped.test(path)) continue;
      yield [path, child.isDirectory() ? FOLDER : this.#read(path)];
      if (child.isDirectory()) yield* this.#walk(path);
    }
  }

  #read(path: string): Entry {
    const stats = lstatSync(path);
    const known = this.#onDisk.get(path);
    if (known?.stamp === stampOf(stats)) return known.entry;
    const entry: Entry = stats.isSymbolicLink()
      ? { kind: 'link', target: readlinkSync(path) }
      : { kind: 'file', content: readFileSync(path), mode: stats.mode };
    this.#onDisk.set(path, { stamp: stampOf(stats), entry });
    return entry;
  }
}

function stampOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino} ${size} ${ctimeMs}`;
}
