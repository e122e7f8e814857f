import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';

/** A package may import only from the rows above its own. Apps may import any package. */
const LAYERS = [
  ['store', 'page'],
  ['profiles', 'prompts', 'model-double', 'repo'],
  ['planning', 'findings', 'runners', 'usage'],
  ['gates', 'adapters'],
  ['workflow'],
  ['autodev', 'harness'],
  ['learning'],
];

/** A sentence for each import in the workspace's source that breaks the table or passes a public entry point by. */
export function findLayerFaults(root) {
  return ['packages', 'apps'].flatMap((group) =>
    readdirSync(join(root, group)).flatMap((name) => {
      const layer = group === 'apps' ? LAYERS.length : layerOf(name);
      if (layer === -1) return [`packages/${name} has no layer. Add it to scripts/layers.mjs.`];
      const folder = join(root, group, name);
      return importsIn(join(folder, 'src')).flatMap(({ file, specifier }) => {
        const fault = specifier.startsWith('.')
          ? relativeFault(folder, resolve(dirname(file), specifier))
          : packageFault(root, layer, specifier);
        return fault ? [`${relative(root, file)} imports ${specifier}, which ${fault}.`] : [];
      });
    }),
  );
}

function layerOf(name) {
  return LAYERS.findIndex((row) => row.includes(name));
}

function importsIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => join(folder, path))
    .flatMap((file) =>
      ts
        .preProcessFile(readFileSync(file, 'utf8'))
        .importedFiles.map(({ fileName }) => ({ file, specifier: fileName })),
    );
}

function relativeFault(folder, target) {
  return target.startsWith(folder + sep) ? undefined : 'is outside its package';
}

function packageFault(root, layer, specifier) {
  const [scope, name, ...subpath] = specifier.split('/');
  if (scope !== '@pan') return undefined;
  const manifest = join(root, 'packages', name, 'package.json');
  if (!existsSync(manifest)) return 'is not a library';
  if (layerOf(name) >= layer) return 'is not in a lower layer';
  const { exports } = JSON.parse(readFileSync(manifest, 'utf8'));
  return ['.', ...subpath].join('/') in exports ? undefined : 'is not a public entry point';
}
