import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { listFolder } from '../disk.ts';
import { findText, type Site, scratchTwin } from './site.ts';

export interface Limit {
  bytes: number;
  files: number;
}

export interface Found {
  path: string;
  stats: Stats;
}

const MEGABYTE = 1024 * 1024;
const ALWAYS_CARRIED: Limit = { bytes: 5 * MEGABYTE, files: 500 };
export const CARRIED_IF_NAMED: Limit = { bytes: 500 * MEGABYTE, files: 50_000 };

// Caches, reports and object files. Tools make them again, and an old one could stand in for the scratch code.
const NEVER_CARRIED =
  /(?:^|\/)(?:node_modules|__pycache__|\.pnp\.[\w.]+|\.yarn(?:\/.*)?|\.(?:git|turbo|nx|cache|parcel-cache|swc|vite|eslintcache|nyc_output|coverage|tox|nox|hypothesis|gradle|idea|vscode|DS_Store|\w+_cache)|coverage|htmlcov|[^/]*\.(?:tsbuildinfo|pyc|o|class))$/;

export function isNeverCarried(path: string): boolean {
  return NEVER_CARRIED.test(path);
}

/** The files at or under a path of the user's tree, or undefined if they pass the limit. */
export function listFiles(origin: string, top: string, limit: Limit, skip = isNeverCarried): Found[] | undefined {
  const found: Found[] = [];
  const pending = [top];
  let bytes = 0;
  for (const path of pending) {
    const stats = skip(path) ? undefined : lstatSync(join(origin, path), { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of listFolder(join(origin, path))) pending.push(`${path}/${name}`);
    if (!stats?.isFile() && !stats?.isSymbolicLink()) continue;
    bytes += stats.size;
    if (found.push({ path, stats }) > limit.files || bytes > limit.bytes) return undefined;
  }
  return found;
}

/** Copies an ignored file or folder. A large one is copied only if some file of the project names it. */
export function carry(site: Site, path: string): void {
  const small = listFiles(site.origin, path, ALWAYS_CARRIED);
  const name = posix.basename(path);
  if (!small && !findText(site, site.files.paths, (text) => text.includes(name))) return;
  const found = small ?? listFiles(site.origin, path, CARRIED_IF_NAMED);
  if (found) copyFiles(site, found);
  else site.missing.push(`The ignored ${path} was left out: it holds more than 500 MB or 50,000 files.`);
}

export function copyFiles(site: Site, found: readonly Found[]): void {
  for (const { path, stats } of found) {
    const [from, to] = [join(site.origin, path), join(site.root, path)];
    try {
      if (lstatSync(to, { throwIfNoEntry: false })) continue;
      mkdirSync(dirname(to), { recursive: true });
      if (stats.isSymbolicLink()) {
        symlinkSync(scratchTwin(site, resolve(dirname(from), readlinkSync(from))), to);
        continue;
      }
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      // With its old time, a tool such as make sees that it is older than the source beside it.
      utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    } catch (error) {
      site.missing.push(`The ignored ${path} could not be copied (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
}
