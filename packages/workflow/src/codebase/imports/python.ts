import { dirname, join } from 'node:path/posix';
import { captures, type Language } from './finder.ts';

const FROM = /^[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^)]{0,5000}|[^\n#]+)/gm;
const IMPORT = /^[ \t]*import[ \t]+([^\n#]+)/gm;

export const python: Language = {
  files: /\.pyi?$/,
  reader(finder) {
    const resolve = (module: string, file: string): string | undefined => {
      const dots = module.search(/[^.]|$/);
      const path = module.slice(dots).replaceAll('.', '/');
      if (dots > 0) return finder.first(spellings(join(dirname(file), '../'.repeat(dots - 1), path)));
      const found = finder.nearest(spellings(path), file);
      // `import json` is not `app/json.py`: an absolute import starts outside every package.
      const root = found?.slice(0, found.lastIndexOf(path));
      return finder.codebase.has(`${root}__init__.py`) ? undefined : found;
    };
    return (file, text) =>
      [
        ...captures(text, IMPORT)
          .flatMap(namesIn)
          .map((module) => resolve(module, file)),
        ...[...text.matchAll(FROM)].flatMap(([, from = '', names = '']) =>
          namesIn(names).map(
            (name) => resolve(`${from}${from.endsWith('.') ? '' : '.'}${name}`, file) ?? resolve(from, file),
          ),
        ),
      ].filter((found) => found !== undefined);
  },
};

const spellings = (path: string): string[] => [`${path}.py`, join(path, '__init__.py')];

const namesIn = (list: string): string[] => list.split(',').flatMap((entry) => /[\w.*]+/.exec(entry) ?? []);
