import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listFolder, realPath } from '../disk.ts';
import { dirOf, isWithin, joinPath } from '../paths.ts';
import { withDependencies } from '../scripts/packages.ts';
import { linkBins } from './bins.ts';
import { type Installed, listInstalled, needsOf, neighboursOf, packageAt } from './installed.ts';
import { link, type Site } from './site.ts';

/**
 * Gives the scratch folder a real node_modules wherever the user has one, holding a link for each package. Caches and
 * the package manager's records stay behind, so that whatever a tool writes there lands in the scratch folder.
 */
export function linkNodeModules(site: Site): void {
  const { origin, root, files, ignored, packages } = site;
  const seen = ignored.map((path) => joinPath(path)).filter((path) => /(?:^|\/)node_modules$/.test(path));
  const committed = files.paths.filter((path) => path.includes('node_modules/'));
  const changed = changedPackages(site);
  for (const dir of new Set(['', ...packages.map((one) => one.dir), ...seen.map(dirOf)])) {
    const path = joinPath(dir, 'node_modules');
    if (committed.some((file) => isWithin(path, file)) || !existsSync(join(root, dir))) continue;
    const homes = dir === '' ? selfAndParents(origin) : [join(origin, dir)];
    const sources = homes.flatMap((home) => realPath(join(home, 'node_modules')) ?? []);
    rmSync(join(root, path), { recursive: true, force: true });
    if (sources.length === 0) continue;
    mkdirSync(join(root, path));
    const installed = sources.flatMap((source) => listInstalled(site, source));
    const copied = mirror(site, installed, join(root, path), changed);
    for (const source of sources) {
      linkBins(site, source, join(root, path));
      nameLeaks(site, source, changed, copied);
    }
  }
}

/** Returns the real paths of the packages that had to be copied. */
function mirror(site: Site, installed: Installed[], target: string, changed: string[]): string[] {
  const nearest = [...new Map(installed.toReversed().map((one) => [one.name, one])).values()];
  const dependents = dependentsOf(site, nearest, changed);
  for (const one of nearest) {
    const path = join(target, one.name);
    if (!dependents.includes(one)) {
      link(one.own === undefined ? one.real : join(site.root, one.own), path);
      continue;
    }
    cpSync(one.real, path, { recursive: true, dereference: true });
    const isIsolated = /[/\\]\.pnpm[/\\]/.test(one.real);
    const neighbours = isIsolated ? listInstalled(site, neighboursOf(one.real)) : [];
    const absent = neighbours.filter(({ name }) => name !== one.name && !existsSync(join(path, 'node_modules', name)));
    mirror(site, absent, join(path, 'node_modules'), []);
  }
  return dependents.map(({ real }) => real);
}

/** A plugin that imports one of the project's packages would, from its place in the user's tree, find the user's. */
function dependentsOf(site: Site, installed: Installed[], changed: string[]): Installed[] {
  if (changed.length === 0) return [];
  const others = installed.filter(({ own }) => own === undefined).map((one) => ({ one, needs: needsOf(one.real) }));
  const found = others.filter(({ one, needs }) =>
    changed.some((name) => needs.includes(name) && leadsBack(site, neighboursOf(one.real), name)),
  );
  for (const { one } of found)
    found.push(...others.filter((other) => other.needs.includes(one.name) && !found.includes(other)));
  return found.map(({ one }) => one);
}

function nameLeaks(site: Site, modules: string, changed: string[], copied: string[]): void {
  if (changed.length === 0) return;
  for (const entry of listFolder(join(modules, '.pnpm'))) {
    const neighbours = join(modules, '.pnpm', entry, 'node_modules');
    const name = changed.find((one) => leadsBack(site, neighbours, one));
    if (!name || copied.some((real) => real.startsWith(neighbours))) continue;
    site.leaks.push(`The installed package ${entry} imports ${name} from your working tree.`);
  }
}

function leadsBack({ origin }: Site, modules: string, name: string): boolean {
  const real = realPath(join(modules, name));
  return real !== undefined && !real.replace(origin, '').includes('node_modules');
}

/** The names of the project's packages that differ from the user's, or import one that does. */
function changedPackages({ differs, packages }: Site): string[] {
  const touched = new Set(differs.map((path) => packageAt(packages, path)));
  const isAffected = (one: (typeof packages)[number]): boolean =>
    withDependencies([one], packages).some((need) => touched.has(need));
  return packages.filter(isAffected).flatMap(({ name }) => name ?? []);
}

function selfAndParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...selfAndParents(dirname(folder))];
}
