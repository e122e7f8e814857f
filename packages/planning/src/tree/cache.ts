import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decode } from './disk.ts';
import { isUnchanged, type Traced, wasSettledAt } from './footprint.ts';
import { asideFolder } from './locate.ts';

export type { Traced };
export type Parser<T> = (text: string, file: string) => T;

/**
 * Keeps the last parse of each file where git does not see it. Anyone can write there, so no verdict may rest on it.
 * An entry holds the bytes that it was made from: comparing them is quicker than loading node:crypto for a hash.
 */
export class ParseCache {
  private readonly root: string;
  private readonly folder: string;
  /** Another build of PAN may parse the same text differently. */
  private readonly build: number;

  constructor(root: string) {
    const program = import.meta.filename;
    this.root = root;
    this.build = statSync(program).ctimeMs;
    // The hook and the CLI are built apart, and would replace each other's entries.
    this.folder = join(asideFolder(root), 'parsed', flatten(`${root} ${basename(program)}`));
  }

  parse<T>(bytes: Buffer, file: string, parse: Parser<T>): T {
    const key = Buffer.concat([Buffer.from(`${this.build} ${parse.name} ${file} ${bytes.length}\n`), bytes]);
    const path = `${this.folder}/${flatten(file)}`;
    return stored<T>(path, key) ?? store(path, key, parse(decode(bytes, file), file));
  }

  /** The last answer to `question`, if nothing that went into it has changed. */
  async answer<T>(question: string, trace: () => Promise<Traced<T>>): Promise<T> {
    const key = Buffer.from(`${this.build} ${this.root} ${question}\n`);
    const path = `${this.folder}/${flatten(question)}.answer`;
    const last = stored<Traced<T>>(path, key);
    if (last && isUnchanged(last.footprint)) return last.value;
    const started = Date.now();
    const fresh = await trace();
    if (wasSettledAt(started, fresh.footprint)) store(path, key, fresh);
    return fresh.value;
  }
}

function stored<T>(path: string, key: Buffer): T | undefined {
  try {
    const entry = readFileSync(path);
    return key.equals(entry.subarray(0, key.length)) ? JSON.parse(entry.toString('latin1', key.length)) : undefined;
  } catch {
    // Absent, or torn by a writer beside us: either is a miss.
    return undefined;
  }
}

function store<T>(path: string, key: Buffer, value: T): T {
  // In ASCII, which is read back without decoding.
  const json = JSON.stringify(value).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Buffer.concat([key, Buffer.from(json)]));
  } catch {
    // A read-only disk makes reads slower, not wrong.
  }
  return value;
}

/** A path as one name. Two paths that come out alike only take turns at being cached. */
function flatten(path: string): string {
  return path.replace(/\W+/g, '-').slice(-120);
}
