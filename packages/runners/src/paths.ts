import { posix } from 'node:path';

// A project path is relative to the project's root and has forward slashes. The root itself is the empty string.

export function joinPath(...parts: string[]): string {
  return posix.join('.', ...parts).replace(/^\.\/?$|\/$/, '');
}

export function dirOf(path: string): string {
  return joinPath(posix.dirname(path));
}

export function isWithin(dir: string, path: string): boolean {
  return dir === '' || path === dir || path.startsWith(`${dir}/`);
}

/** The folder and all above it, nearest first, ending with the root. */
export function ancestors(dir: string): string[] {
  return dir === '' ? [''] : [dir, ...ancestors(dirOf(dir))];
}

/** The folders that hold a file of this name. */
export function dirsWith(paths: readonly string[], name: string): string[] {
  return paths.filter((path) => path === name || path.endsWith(`/${name}`)).map(dirOf);
}

const ASIDE =
  /^(?:\..+|_*(?:examples?|samples?|demos?|templates?|(?:test[-_])?fixtures?|test[-_]?data|tests?|docs?|bench(?:es|marks?)?|fuzz|playgrounds?|vendor(?:ed)?|third[-_]party|node_modules)_*)$/;

/** Whether a folder holds examples, fixtures or other people's code, whose tests are not the project's. */
export function isAside(dir: string): boolean {
  // `packages/templates` is a package like any other.
  return dir
    .split('/')
    .some((name, at, names) => ASIDE.test(name) && !/^(?:packages|apps|crates|libs)$/.test(names[at - 1] ?? ''));
}
