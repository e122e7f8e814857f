import { objectIn } from '@pan/store';
import picomatch from 'picomatch';
import { ancestors, dirsWith, joinPath } from '../paths.ts';
import type { ProjectFiles } from '../types.ts';

export interface Package {
  dir: string;
  name: string | undefined;
  scripts: Record<string, string>;
  /** The names of its dependencies of every sort. */
  needs: string[];
  json: Record<string, unknown>;
}

export function parsePackage(dir: string, text: string | undefined): Package | undefined {
  const json = objectIn(text);
  if (!json) return undefined;
  const scripts = Object.entries(json.scripts ?? {}).filter(([, script]) => typeof script === 'string');
  const sorts = [json.dependencies, json.devDependencies, json.peerDependencies, json.optionalDependencies];
  return {
    dir,
    name: typeof json.name === 'string' ? json.name : undefined,
    scripts: Object.assign(Object.create(null), Object.fromEntries(scripts)),
    needs: sorts.flatMap((sort) => Object.keys(sort ?? {})),
    json,
  };
}

export async function readPackage(files: ProjectFiles, dir: string): Promise<Package | undefined> {
  return parsePackage(dir, await files.read(joinPath(dir, 'package.json')));
}

export async function readPackages(
  files: ProjectFiles,
  dirs = dirsWith(files.paths, 'package.json'),
): Promise<Package[]> {
  const packages = await Promise.all(dirs.map((dir) => readPackage(files, dir)));
  return packages.filter((found) => found !== undefined);
}

/** The members of the workspace that `dir` belongs to, each after those that it depends on. */
export async function readMembers(files: ProjectFiles, dir: string): Promise<Package[]> {
  for (const root of ancestors(dir)) {
    const globs = await memberGlobs(files, root);
    if (globs.length === 0) continue;
    const rooted = (negated: boolean): string[] =>
      globs.filter((glob) => glob.startsWith('!') === negated).map((glob) => joinPath(root, glob.replace(/^!/, '')));
    const isMember = picomatch(rooted(false).filter(Boolean), { ignore: rooted(true) });
    const dirs = dirsWith(files.paths, 'package.json').filter((member) => member !== root && isMember(member));
    const members = await readPackages(files, dirs);
    return withDependencies(members, members);
  }
  return [];
}

/** `wanted` and all of `packages` that they depend on, dependencies first. */
export function withDependencies(wanted: readonly Package[], packages: readonly Package[]): Package[] {
  const byName = new Map(packages.map((one) => [one.name, one]));
  const seen = new Set<Package>();
  const visit = (one: Package | undefined): Package[] => {
    if (!one || seen.has(one)) return [];
    seen.add(one);
    return [...one.needs.flatMap((name) => visit(byName.get(name))), one];
  };
  return wanted.flatMap(visit);
}

async function memberGlobs(files: ProjectFiles, dir: string): Promise<string[]> {
  const pnpm = await files.read(joinPath(dir, 'pnpm-workspace.yaml'));
  const declared = pnpm ? await parseYaml(pnpm) : (await readPackage(files, dir))?.json.workspaces;
  const globs: unknown = Object(declared).packages ?? declared;
  return Array.isArray(globs) ? globs.filter((glob) => typeof glob === 'string' && glob !== '') : [];
}

/** With a file that it cannot read, the package manager's command stays whole, and says what is wrong when it runs. */
async function parseYaml(text: string): Promise<unknown> {
  const { parse } = await import('yaml');
  try {
    return parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}
