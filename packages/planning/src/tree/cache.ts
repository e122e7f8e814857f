import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { upToGitRoot } from './locate.ts';

export type Parser<T> = (text: string, file: string) => T;

/** Keeps the last parse of each file where git does not see it. Anyone can write there, so no verdict may rest on it. */
export class ParseCache {
  private readonly folder: string;
  private readonly root: string;

  constructor(root: string) {
    const git = join([...upToGitRoot(root)].at(-1) ?? root, '.git');
    const inGit = statSync(git, { throwIfNoEntry: false })?.isDirectory();
    this.folder = join(inGit ? git : (process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache')), 'pan', 'parsed');
    this.root = root;
  }

  parse<T>(text: string, file: string, parse: Parser<T>): T {
    const path = join(this.folder, `${hash(`${this.root}\0${file}\0${parse.name}`)}.json`);
    // Another build of PAN may parse the same text differently.
    const key = hash(`${statSync(fileURLToPath(import.meta.url)).ctimeMs}\0${text}`);
    try {
      const stored = JSON.parse(readFileSync(path, 'utf8'));
      if (stored.key === key) return stored.value;
    } catch {
      // Absent, or torn by a writer beside us: either is a miss.
    }
    const value = parse(text, file);
    try {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(path, JSON.stringify({ key, value }));
    } catch {
      // A read-only disk makes reads slower, not wrong.
    }
    return value;
  }
}

function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
