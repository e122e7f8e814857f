import { posix } from 'node:path';
import { dirOf, joinPath } from '../paths.ts';
import { entryPoints, isGenerated, type Output } from './outputs.ts';
import { escapeRegExp, findText, type Site } from './site.ts';

const DESCRIBES_BUILD =
  /(?:^|\/)(?:(?:package|[tj]sconfig[^/]*|biome|turbo|knip|jsr|deno|typedoc)\.jsonc?|\.?(?:eslint|prettier|oxlint|tsup|tsdown|rollup|webpack|build|size-limit)[^/]*|pyproject\.toml|setup\.cfg|\.[^/]*\/.*)$/;

/** Whether any code may load it: by its path, by its package's name, or by its package's folder. */
export function isUsed(site: Site, output: Output): boolean {
  const { path, owner } = output;
  const name = posix.basename(path);
  if (!site.ignored.includes(`${path}/`) || isGenerated(output) || owner?.json.gypfile) return true;
  const isEntry = owner !== undefined && mentions(entryPoints(owner), name);
  const byName = new RegExp(`(?:from|import|require|resolve)\\s*\\(?\\s*['"]${escapeRegExp(owner?.name ?? '\0')}['"/]`);
  const importsOwner = (text: string, file: string): boolean =>
    byName.test(text) ||
    [...text.matchAll(/(?:from|import|require)\s*\(?\s*['"](\.[^'"]*|#)/g)].some(
      ([, relative = '']) => relative === '#' || joinPath(dirOf(file), relative) === owner?.dir,
    );
  const isNeeded = site.packages.some(({ needs }) => needs.includes(owner?.name ?? ''));
  const code = site.files.paths.filter((file) => !DESCRIBES_BUILD.test(file));
  return (
    (isEntry && isNeeded) ||
    findText(site, code, (text, file) => mentions(text, name) || (isEntry && importsOwner(text, file))) !== undefined
  );
}

function mentions(text: string, name: string): boolean {
  return text.includes(name) && new RegExp(`[/'"\`]${escapeRegExp(name)}[/'"\`]`).test(text);
}
