import { dirname, join } from 'node:path/posix';
import { captures, type Finder, type Language } from './finder.ts';

const IMPORT = /(?:\bfrom|\bimport|\b(?:import|require)\s?\()\s{0,40}['"]([^'"\s?]{1,300})/g;
const COMMENT = /^[ \t]*(?:\/\/|\/?\*).*$/gm;
const ALIAS = /^(?:[@~#]\/|#|\$(?=lib\/)|(?=src\/))/;
const ENDINGS = ['ts', 'tsx', 'js', 'jsx', 'mts', 'mjs', 'cts', 'cjs', 'vue', 'svelte', 'json'];

export const javascript: Language = {
  files: /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/,
  reader(finder) {
    const packages = workspacePackages(finder);
    const resolve = (specifier: string, file: string): string | undefined => {
      if (specifier.startsWith('.')) return finder.first(spellings(join(dirname(file), specifier)));
      if (ALIAS.test(specifier)) return finder.nearest(spellings(specifier.replace(ALIAS, '')), file);
      const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
      const folder = packages.get(name);
      if (folder === undefined) return undefined;
      return finder.first(['src', 'lib', '.'].flatMap((source) => spellings(join(folder, source, subpath))));
    };
    return (file, text) => captures(text.replace(COMMENT, ''), IMPORT).flatMap((one) => resolve(one, file) ?? []);
  },
};

/** TypeScript imports `./a.ts` as `./a.js`. */
function spellings(path: string): string[] {
  const stems = [path.replace(/\.[cm]?jsx?$/, ''), join(path, 'index')];
  return [path, ...stems.flatMap((stem) => ENDINGS.map((ending) => `${stem}.${ending}`))];
}

function workspacePackages(finder: Finder): Map<string | undefined, string> {
  const nameIn = (manifest: string): string | undefined =>
    /"name"\s*:\s*"(.+?)"/.exec(finder.codebase.text(manifest))?.[1];
  return new Map(finder.endingIn('package.json').map((manifest) => [nameIn(manifest), dirname(manifest)]));
}
