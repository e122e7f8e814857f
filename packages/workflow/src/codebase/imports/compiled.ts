import { basename, dirname, join } from 'node:path/posix';
import { captures, type Language } from './finder.ts';

/** A file depends on every file of the packages that it imports, and a test on its own package too. */
export const go: Language = {
  files: /\.go$/,
  reader(finder) {
    const modules = finder.endingIn('go.mod').flatMap((manifest) => {
      const name = /^module\s+"?([^\s"]+)/m.exec(finder.codebase.text(manifest))?.[1];
      return name ? { name, folder: dirname(manifest) } : [];
    });
    const foldersOf = (path: string): string[] =>
      modules.flatMap(({ name, folder }) =>
        `${path}/`.startsWith(`${name}/`) ? join(folder, path.slice(name.length)) : [],
      );
    return (file, text) => {
      const imported = captures(text, /^import\s*(\([^)]*|.*)/gm).flatMap((block) => captures(block, /"(.+?)"/g));
      return [...imported.flatMap(foldersOf), ...(file.endsWith('_test.go') ? [dirname(file)] : [])]
        .flatMap((folder) => finder.inFolder(folder))
        .filter((path) => /(?<!_test)\.go$/.test(path));
    };
  },
};

/** Classes of the same package need no import, so they count wherever their name comes up. */
export const java: Language = {
  files: /\.(?:java|kt)$/,
  reader: (finder) => (file, text) => {
    const own = /^package\s+([\w.]+)/m.exec(text)?.[1];
    const opened = [...(own ? [own] : []), ...captures(text, /^import\s+([a-z\d_.]+)\.\*/gm)];
    const names = [...new Set(text.match(/\b[A-Z]\w*/g))];
    return [
      ...captures(text, /^import\s+(?:static\s+)?((?:[a-z]\w*\.)+[A-Z]\w*)/gm),
      ...opened.flatMap((scope) => names.map((name) => `${scope}.${name}`)),
    ].flatMap((name) => {
      const path = name.replaceAll('.', '/');
      return finder.nearest([`${path}.java`, `${path}.kt`], file) ?? [];
    });
  },
};

/** Follows `mod` declarations, and paths that start at the crate, at a parent or at a crate of the workspace. */
export const rust: Language = {
  files: /\.rs$/,
  reader(finder) {
    const crates = new Map(
      finder.endingIn('Cargo.toml').map((manifest) => {
        const name = /^name\s*=\s*"(.+?)"/m.exec(finder.codebase.text(manifest))?.[1];
        return [name?.replaceAll('-', '_'), join(dirname(manifest), 'src')];
      }),
    );
    const moduleAt = (folder: string): string | undefined =>
      finder.first([`${folder}.rs`, `${folder}/mod.rs`, `${folder}/lib.rs`]);
    const deepest = (folder: string, [name, ...rest]: string[]): string | undefined =>
      name && moduleAt(join(folder, name)) ? deepest(join(folder, name), rest) : moduleAt(folder);

    return (file, text) => {
      const own = /^(?:mod|lib|main)\.rs$/.test(basename(file)) ? dirname(file) : file.slice(0, -'.rs'.length);
      const starts = new Map([...crates, ['crate', file.replace(/(?<=(?:^|\/)src)\/.*/, '')], ['super', dirname(own)]]);
      const used = [...text.matchAll(/(?<![\w:])(\w+)::([\w:]*)(?:\{([^;]{0,2000}))?/g)].flatMap(
        ([, start, path = '', group = '']) => {
          const folder = starts.get(start);
          // In an inline module, such as the tests, `super` is this same file.
          if (folder === undefined || (start === 'super' && path === '' && group === '')) return [];
          return group.split(',').map((member) => deepest(folder, (path + member.trim()).split(/\W+/)));
        },
      );
      const declared = captures(text, /^(?:pub\S* )?mod (\w+);/gm).map((name) => moduleAt(join(own, name)));
      return [...used, ...declared].filter((found) => found !== undefined);
    };
  },
};
