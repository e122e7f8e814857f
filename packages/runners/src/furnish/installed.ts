import { basename, dirname, join } from 'node:path';
import { pathWithin } from '@pan/store';
import { listFolder, realPath, textOf } from '../disk.ts';
import { ancestors, isWithin, joinPath } from '../paths.ts';
import { type Package, parsePackage } from '../scripts/packages.ts';
import type { Site } from './site.ts';

/** An entry of one of the user's node_modules folders. */
export interface Installed {
  name: string;
  real: string;
  /** The folder of the project that it stands for, if it is one of the project's own packages. */
  own: string | undefined;
}

export function listInstalled(site: Site, modules: string): Installed[] {
  const inScope = (entry: string): string[] => listFolder(join(modules, entry)).map((name) => `${entry}/${name}`);
  return listFolder(modules)
    .flatMap((entry) => (entry.startsWith('@') ? inScope(entry) : [entry]))
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => {
      const real = realPath(join(modules, name));
      return real ? [{ name, real, own: ownFolder(site, name, real) }] : [];
    });
}

/** The node_modules folder in which an installed package finds its neighbours. */
export function neighboursOf(real: string): string {
  return basename(dirname(real)).startsWith('@') ? dirname(dirname(real)) : dirname(real);
}

/** What an installed package loads when it runs. */
export function needsOf(real: string): string[] {
  const { dependencies, peerDependencies } = parsePackage('', textOf(join(real, 'package.json')))?.json ?? {};
  return [dependencies, peerDependencies].flatMap((sort) => Object.keys(sort ?? {}));
}

export function packageAt(packages: readonly Package[], path: string): Package | undefined {
  return ancestors(path).flatMap((dir) => packages.find((one) => one.dir === dir) ?? [])[0];
}

function ownFolder({ origin, packages, ignored }: Site, name: string, real: string): string | undefined {
  const inside = pathWithin(origin, real);
  const namesake = packages.find((one) => one.name === name);
  // Yarn 1 and pnpm copy a `file:` dependency instead of linking it.
  if (/(?:^|[/\\])node_modules[/\\]/.test(inside ?? real))
    return namesake && isLocal(packages, name) ? namesake.dir : undefined;
  // A node_modules that is shared with another checkout links to that checkout's packages.
  if (inside === undefined) return namesake?.dir;
  const isStore = ignored.some((path) => isWithin(joinPath(path), inside)) && !packageAt(packages, inside)?.dir;
  return isStore && !namesake ? undefined : inside;
}

function isLocal(packages: readonly Package[], name: string): boolean {
  const sorts = packages.flatMap(({ json }) => [json.dependencies, json.devDependencies]) as (
    | Record<string, string>
    | undefined
  )[];
  return sorts.some((sort) => /^(?:file|link|portal|workspace):(?!.*\.tgz$)/.test(sort?.[name] ?? ''));
}
