import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { textOf } from '../disk.ts';
import { dirOf, isWithin, joinPath } from '../paths.ts';
import { roleOf } from '../roles.ts';
import { type Package, withDependencies } from '../scripts/packages.ts';
import { CARRIED_IF_NAMED, listFiles } from './carry.ts';
import { packageAt } from './installed.ts';
import { escapeRegExp, type Site } from './site.ts';

/** Something ignored that a build made from the project's files. */
export interface Output {
  path: string;
  owner: Package | undefined;
  /** Whether a file of the project may have gone into it. */
  isInput(file: string): boolean;
}

const OUTPUT_NAME =
  /^[._]?(?:dist|build|built|lib|out|output|compiled|esm?|cjs|umd|next)(?:[-_.](?:\w+))?$|^\.?tests?[-_](?:dist|build|out)$/;
const NATIVE_NAME = /\.(?:so|dylib|pyd|node|wasm)$/;
const NATIVE_INPUT = /\.(?:c|cc|cpp|cxx|h|hpp|rs|pyx|pxd|gyp|zig)$/;
const GENERATED_NAME = /(?:^|[._-])(?:gen|generated|pb2?)(?:$|[._-])/;
const GENERATOR_INPUT =
  /\.(?:proto|graphql|gql|prisma|peggy|pegjs|g4|ne|y)$|(?:openapi|swagger|schema|codegen|generate|(?:^|\/)gen\b)[^/]*$/;

// Folders that the tool which runs the tests makes again by itself, or that hold only packages for release.
const MADE_BY: Record<string, string[]> = {
  target: ['Cargo.toml', 'pom.xml'],
  build: ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts', 'pyproject.toml', 'setup.py'],
  dist: ['pyproject.toml', 'setup.py'],
};

export function isToolOutput({ files }: Site, path: string): boolean {
  const has = (name: string): boolean => files.has(joinPath(dirOf(path), name));
  const name = posix.basename(path);
  return (
    Object.hasOwn(MADE_BY, name) && Boolean(MADE_BY[name]?.some(has)) && (name === 'target' || !has('package.json'))
  );
}

export function asOutput(site: Site, path: string): Output | undefined {
  const { files, packages } = site;
  const owner = packageAt(packages, dirOf(path));
  const name = posix.basename(path);
  const home = owner?.dir ?? '';
  if (NATIVE_NAME.test(name) || (name === 'build' && files.has(joinPath(home, 'binding.gyp')))) {
    return { path, owner, isInput: (file) => NATIVE_INPUT.test(file) };
  }
  const hasTypeScriptTwin =
    /\.[cm]?js$/.test(path) && ['ts', 'tsx'].some((ending) => files.has(path.replace(/js$/, ending)));
  const isFolder = site.ignored.includes(`${path}/`);
  if (hasTypeScriptTwin || (isFolder && OUTPUT_NAME.test(name)) || (owner && isDeclaredOutput(site, owner, path))) {
    const sources = new Set<Package | undefined>(owner ? withDependencies([owner], packages) : [undefined]);
    return { path, owner, isInput: (file) => roleOf(file) === 'source' && sources.has(packageAt(packages, file)) };
  }
  return GENERATED_NAME.test(name) ? { path, owner, isInput: (file) => GENERATOR_INPUT.test(file) } : undefined;
}

/** Whether it differs from what building the scratch code would give, as far as paths and times can tell. */
export function isOutdated({ origin, files, differs }: Site, { path, isInput }: Output): boolean {
  if (differs.some(isInput)) return true;
  const built = (listFiles(origin, path, CARRIED_IF_NAMED) ?? []).reduce(
    (newest, { stats }) => Math.max(newest, stats.mtimeMs),
    0,
  );
  const inputs = files.paths.filter((file) => isInput(file) && !/(?:^|\/)\./.test(file));
  // A folder's time shows a deleted file. The folders above the output change whenever it is built.
  const folders = [...new Set(inputs.map(dirOf))].filter((dir) => !isWithin(dir, path));
  const changedAt = (file: string): number => lstatSync(join(origin, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return [...inputs, ...folders].some((file) => changedAt(file) > built);
}

export function entryPoints({ json }: Package): string {
  return JSON.stringify([json.main, json.module, json.browser, json.exports, json.imports, json.bin]);
}

function isDeclaredOutput({ root }: Site, owner: Package, path: string): boolean {
  const inside = path.slice(owner.dir.length).replace(/^\//, '');
  const outDir = /"outDir"\s*:\s*"[^"]*"/.exec(textOf(join(root, owner.dir, 'tsconfig.json')) ?? '')?.[0];
  const isNamed = new RegExp(`["' =>](?:\\./)?${escapeRegExp(inside)}(?:["'/ ]|$)`);
  return !inside.startsWith('.env') && isNamed.test(`${entryPoints(owner)} ${outDir} ${owner.scripts.build}`);
}

export function isGenerated({ path }: Output): boolean {
  return GENERATED_NAME.test(posix.basename(path));
}

export function isOutputName(folder: string): boolean {
  return OUTPUT_NAME.test(folder);
}
