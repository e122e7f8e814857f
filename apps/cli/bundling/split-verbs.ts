import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Plugin } from './split.ts';

type Build = Parameters<Plugin['setup']>[0];

const FOLDER = 'src/verbs';
const TABLE = 'index.ts';

const bundleOf = (file: string): string => `verbs-${file.replace(/\.ts$/, '').replace(/\W/g, '-')}`;

/** Bundles each module of verbs apart, and puts in place of src/table.ts a version that loads only the one it needs. */
export function splitVerbs(): Plugin {
  return {
    name: 'split-verbs',
    async setup(build) {
      const homes = await homesOfVerbs(build);
      const files = [TABLE, ...homes.values()];
      build.initialOptions.entryPoints = {
        main: 'src/main.ts',
        ...Object.fromEntries(files.map((file) => [bundleOf(file), `${FOLDER}/${file}`])),
      };
      const bundles = Object.fromEntries([...homes].map(([name, file]) => [name, bundleOf(file)]));
      const contents = `
        const BUNDLES = JSON.parse(${JSON.stringify(JSON.stringify(bundles))});
        const load = (bundle) => require('./'.concat(bundle, '.cjs').toString());
        export const allVerbs = async () => load('${bundleOf(TABLE)}').verbs;
        export const verbNamed = async (name) =>
          Object.hasOwn(BUNDLES, name)
            ? Object.values(load(BUNDLES[name])).flat().find((verb) => verb?.run && verb.name === name)
            : undefined;`;
      build.onLoad({ filter: /cli[/\\]src[/\\]table\.ts$/ }, () => ({ contents }));
    },
  };
}

/** For each verb of the table, the module that exports it with the fewest others. */
async function homesOfVerbs(build: Build): Promise<Map<string, string>> {
  const files = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const exported = await exportsOf(files.sort(), build);
  const bySize = files.toSorted((one, other) => exported[one].length - exported[other].length);
  return new Map(exported[TABLE].map((verb) => [verb.name, bySize.find((file) => exported[file].includes(verb))]));
}

/** Runs the modules, without what they load only later. */
async function exportsOf(
  files: string[],
  { esbuild, initialOptions }: Build,
): Promise<Record<string, { name: string }[]>> {
  const entries = files.map((file) => [file, `./${file}`].map((text) => JSON.stringify(text)));
  const contents = `module.exports = { ${entries.map(([file, path]) => `${file}: Object.values(require(${path})).flat()`)} }`;
  const leaveOutLazy: Plugin = {
    name: 'leave-out-lazy',
    setup: (build) =>
      build.onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : undefined)),
  };
  const { outputFiles } = await esbuild.build({
    ...initialOptions,
    entryPoints: [],
    stdin: { contents, resolveDir: FOLDER },
    plugins: [leaveOutLazy],
    write: false,
  });
  const [module, file] = [{ exports: {} }, resolve('dist/main.cjs')];
  new Function('module', 'require', '__filename', outputFiles[0].text)(module, createRequire(file), file);
  return module.exports;
}
