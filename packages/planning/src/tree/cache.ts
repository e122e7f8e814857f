import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { upToGitRoot } from './locate.ts';

export type Parser<T> = (text: string, file: string) => T;

/**
 * Keeps the last parse of each file where git does not see it. Anyone can write there, so no verdict may rest on it.
 * An entry holds the text that it was made from: comparing that is quicker than loading node:crypto to hash it.
 */
export class ParseCache {
  private readonly folder: string;
  /** Another build of PAN may parse the same text differently. */
  private readonly build = statSync(fileURLToPath(import.meta.url)).ctimeMs;

  constructor(root: string) {
    const git = join([...upToGitRoot(root)].at(-1) ?? root, '.git');
    const home = statSync(git, { throwIfNoEntry: false })?.isDirectory()
      ? git
      : process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
    this.folder = join(home, 'pan', 'parsed', flatten(root));
  }

  parse<T>(text: string, file: string, parse: Parser<T>): T {
    const path = join(this.folder, flatten(file));
    const key = `${this.build} ${parse.name} ${file}\n${text}\0`;
    try {
      const stored = readFileSync(path, 'utf8');
      if (stored.slice(0, key.length) === key) return JSON.parse(stored.slice(key.length));
    } catch {
      // Absent, or torn by a writer beside us: either is a miss.
    }
    const value = parse(text, file);
    try {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(path, key + JSON.stringify(value));
    } catch {
      // A read-only disk makes reads slower, not wrong.
    }
    return value;
  }
}

/** A path as one name. Two paths that come out alike only take turns at being cached. */
function flatten(path: string): string {
  return path.replace(/\W+/g, '-').slice(-120);
}
