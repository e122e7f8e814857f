import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathWithin } from '@pan/store';
import { listFolder, realPath } from '../disk.ts';
import { link, type Site } from './site.ts';

const MAX_SHIM_BYTES = 64 * 1024;

/** Recreates `.bin`, so that a program of the project's own runs from the scratch folder. */
export function linkBins(site: Site, modules: string, target: string): void {
  const from = join(modules, '.bin');
  for (const name of listFolder(from)) {
    const [source, path] = [join(from, name), join(target, '.bin', name)];
    if (lstatSync(path, { throwIfNoEntry: false })) continue;
    mkdirSync(join(target, '.bin'), { recursive: true });
    const redirect = (relative: string): string => redirected(site, resolve(from, relative), modules, target);
    const stats = lstatSync(source);
    if (stats.isSymbolicLink()) symlinkSync(redirect(readlinkSync(source)), path);
    else if (!stats.isFile() || stats.size > MAX_SHIM_BYTES) symlinkSync(source, path);
    else writeFileSync(path, redirectShim(site, readFileSync(source, 'utf8'), redirect), { mode: stats.mode });
  }
}

/** pnpm writes shell scripts, which name their program relative to themselves and set NODE_PATH absolutely. */
function redirectShim(site: Site, shim: string, redirect: (relative: string) => string): string {
  const escaped = (path: string): string => path.replace(/["$`\\]/g, '\\$&');
  return shim
    .replace(/"\$basedir\w*\/(\.\.\/[^"]+)"/g, (_, relative: string) => `"${escaped(redirect(relative))}"`)
    .replace(/(?<=NODE_PATH=")[^"$]+/g, (paths) => [...ownHoisted(site, paths), paths].join(':'));
}

/** pnpm's folder of hoisted packages holds the project's own as well. A folder ahead of it overrides those. */
function ownHoisted({ root, packages }: Site, paths: string): string[] {
  const hoisted = paths.split(':').find((path) => path.endsWith('/.pnpm/node_modules'));
  const folder = join(root, 'node_modules', '.own');
  if (hoisted === undefined) return [];
  if (existsSync(folder)) return [folder];
  mkdirSync(folder, { recursive: true });
  for (const [name, dir] of new Map(packages.map((one) => [one.name, one.dir]))) {
    if (name && realPath(join(hoisted, name))?.endsWith(`/${dir}`)) link(join(root, dir), join(folder, name));
  }
  return [folder];
}

function redirected({ origin, root }: Site, program: string, modules: string, target: string): string {
  const installed = pathWithin(modules, program);
  if (installed !== undefined) return installed.startsWith('.') ? program : join(target, installed);
  const inside = pathWithin(origin, program);
  return inside === undefined || inside.includes('node_modules/.') ? program : join(root, inside);
}
