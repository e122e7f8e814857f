import { lstatSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { pathWithin } from '@pan/store';
import { textOf } from '../disk.ts';
import { type Site, scratchTwin } from './site.ts';

const SEARCH_PATHS = [
  'PATH',
  'NODE_PATH',
  'PYTHONPATH',
  'CLASSPATH',
  'GOWORK',
  'GOPATH',
  'PERL5LIB',
  'LD_LIBRARY_PATH',
];

const PATH_DEPENDENCIES: [manifest: RegExp, path: RegExp][] = [
  [/(?:^|\/)Cargo\.toml$/, /(?<=\bpath\s*=\s*["'])(?:\.\.\/|\/)[^"']*/g],
  [/(?:^|\/)go\.(?:mod|work)$/, /(?<=(?:=>|^use|^)[ \t]+"?)(?:\.\.\/|\/(?!\/))[^\s"]*/gm],
  [/(?:^|\/)settings\.gradle(?:\.kts)?$/, /(?<=includeBuild\W+)(?:\.\.\/|\/)[^"']*/g],
];

/** Search paths that enter the user's tree enter the scratch folder instead. */
export function redirectVariables(site: Site): void {
  for (const name of SEARCH_PATHS) {
    const value = process.env[name];
    const entries = value?.split(delimiter).map((entry) => (isAbsolute(entry) ? scratchTwin(site, entry) : entry));
    if (entries && entries.join(delimiter) !== value) site.env[name] = entries.join(delimiter);
  }
}

/** A committed link may name the user's tree absolutely, or lead out of the project relatively. */
export function redirectLinks(site: Site): void {
  for (const path of site.files.paths) {
    const link = join(site.root, path);
    if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) continue;
    const target = retarget(site, path, readlinkSync(link));
    if (target === undefined) continue;
    rmSync(link);
    symlinkSync(target, link);
  }
}

/** So may a manifest. A dependency outside the project is used where it lies, unless it depends on the project. */
export function redirectPathDependencies(site: Site): void {
  for (const [name, dependency] of PATH_DEPENDENCIES) {
    for (const path of [...site.files.paths, ...site.ignored].filter((one) => name.test(one))) {
      const text = textOf(join(site.root, path));
      const redirected = text?.replace(dependency, (written) => {
        const target = retarget(site, path, written);
        const theirs =
          target && pathWithin(site.root, target) === undefined ? textOf(join(target, 'Cargo.toml')) : undefined;
        const leadsBack = theirs
          ?.match(dependency)
          ?.some((back) => pathWithin(site.origin, resolve(target ?? '', back)) !== undefined);
        if (leadsBack) site.leaks.push(`${path} depends on ${written}, which depends on your working tree.`);
        return target ?? written;
      });
      if (redirected !== undefined && redirected !== text) writeFileSync(join(site.root, path), redirected);
    }
  }
}

/** What a path written in `file` must become to mean here what it means to the user, if it has to change. */
function retarget(site: Site, file: string, written: string): string | undefined {
  const from = (top: string): string => resolve(dirname(join(top, file)), written);
  if (pathWithin(site.root, from(site.root)) !== undefined) return undefined;
  const target = scratchTwin(site, from(site.origin));
  return target === from(site.root) ? undefined : target;
}
