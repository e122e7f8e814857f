import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative } from 'node:path';

/** The project's files, by path from its root. */
export interface Code {
  read(file: string): string | undefined;
  /** A path as an agent typed it, spelled from the root. */
  locate(typed: string): string;
  /** The file before the change, since a finding may quote lines that were removed. */
  before?(file: string): Promise<string | undefined>;
  /** The texts of the files that the change touches, since a mend may be in any of them. */
  changed?(): Promise<string[]>;
  /** Changes with anything that could mend a fault in this file. */
  version?(file: string | undefined): Promise<string | undefined>;
}

const MAX_BYTES = 5_000_000;

/** The files under a folder, each read once. */
export function codeIn(root: string): Code {
  const texts = new Map<string, string | undefined>();
  const read = (file: string): string | undefined => {
    if (!texts.has(file)) texts.set(file, /^\.\.(\/|$)/.test(file) ? undefined : textOf(join(root, file)));
    return texts.get(file);
  };
  const locate = (typed: string): string => {
    const path = posix.normalize((isAbsolute(typed) ? relative(root, typed) : typed).replaceAll('\\', '/'));
    // A diff's own prefix, or a slash that stands for the root.
    const spellings = [path, path.replace(/^[ab]\//, ''), posix.normalize(typed).replace(/^\//, '')];
    return spellings.find((spelling) => read(spelling) !== undefined) ?? path;
  };
  return { read, locate };
}

/** The texts of the files that a judge's words name. */
export function textsNamedIn(words: string, code: Code): string[] {
  return (words.match(/[\w/.-]+\.\w+/g) ?? []).flatMap((path) => code.read(code.locate(path)) ?? []);
}

function textOf(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(path, 'utf8') : undefined;
  } catch {
    // An agent's path may be anything, and one that cannot be read names no file.
    return undefined;
  }
}

/** Line endings and a byte order mark do not count. */
export function digestOf(text: string): string {
  // Loaded on first use: `pan next` comes through this file, and rarely needs a digest.
  return process.getBuiltinModule('node:crypto').hash('sha256', text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));
}

/** Changes when the file does. Undefined if there is no such file. */
export function contentOf(code: Code, file: string | undefined): string | undefined {
  const text = file === undefined ? undefined : code.read(file);
  return text === undefined ? undefined : digestOf(text).slice(0, 12);
}
