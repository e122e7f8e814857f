import { hash } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RuleSource } from '../rules/book.ts';
import type { Step } from '../scenario.ts';
import { cached, cacheFolder, npm, npmInstall } from './cache.ts';

/** What is under test, as its users get it. */
export interface Product {
  /** Its files, in a folder that trials share. Its programs are in `node_modules/.bin` there. */
  fetch(): Promise<string>;
  /** Puts it into the project or the home, as a user would. */
  install?: Step;
  /** False if its users do not have its programs on the PATH. Steps still find them, but hosts do not. */
  onPath?: boolean;
  /** The folder among its files that holds its prompts, so that drift can name their source. */
  prompts?: string;
  /** Where those prompts are written, with the names of their rules. By default they are read as they are shipped. */
  rules?: RuleSource;
}

const NEVER_PACKED = new Set(['node_modules', '.git', '.cache', '.turbo', '.pan-harness']);
const KEPT_MS = 24 * 3_600_000;

/**
 * npm packages, installed from real tarballs. Each is a folder, which has to be built already, a tarball or a
 * `name@version`. They are packed and installed once, and again when one of their files changes.
 */
export function packed(packages: readonly (string | URL)[], details: Omit<Product, 'fetch'> = {}): Product {
  const sources = packages.map((source) => {
    if (source instanceof URL) return fileURLToPath(source);
    return /^[./]/.test(source) || existsSync(source) ? resolve(source) : source;
  });
  return {
    ...details,
    async fetch() {
      const digest = hash('sha256', sources.map(fingerprint).join());
      const folder = await cached(`packed-${digest.slice(0, 16)}`, (empty) => install(sources, empty));
      utimesSync(folder, new Date(), new Date());
      return folder;
    },
  };
}

async function install(sources: string[], folder: string): Promise<void> {
  forgetUnused();
  await npm(folder, 'pack', '--ignore-scripts', '--loglevel=error', ...sources);
  const tarballs = readdirSync(folder).filter((name) => name.endsWith('.tgz'));
  await npmInstall(
    folder,
    tarballs.map((name) => `./${name}`),
  );
}

function fingerprint(path: string): string {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return `${path} ${entry?.size} ${entry?.mtimeMs}`;
  const names = readdirSync(path).filter((name) => !NEVER_PACKED.has(name));
  return names.map((name) => fingerprint(join(path, name))).join();
}

function forgetUnused(): void {
  for (const name of readdirSync(cacheFolder()).filter((entry) => entry.startsWith('packed-'))) {
    const folder = join(cacheFolder(), name);
    const usedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - usedAt > KEPT_MS) rmSync(folder, { recursive: true, force: true });
  }
}
