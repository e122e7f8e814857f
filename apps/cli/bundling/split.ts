import { isBuiltin } from 'node:module';
import { basename } from 'node:path';
import type { Options } from 'tsup';

export type Plugin = NonNullable<Options['esbuildPlugins']>[number];

interface Import {
  path: string;
  kind: string;
  importer: string;
}

/** Names the bundle that an import goes into, if that is not the importer's. */
type Split = (imported: Import) => string | undefined;

/** Their one importer never does without them. */
const INSEPARABLE = /[/\\](?:mcp[/\\]serve|guard[/\\]shell[/\\]script)\.ts$|node_modules/;

const library = (path: string): string => `lib-${path.replace(/\W+/g, '-').replace(/^-/, '')}`;

const thirdParty: Split = ({ path, importer }) => {
  const isPackage = /^(?!@pan\/)[@a-z]/.test(path) && !isBuiltin(path);
  return isPackage && !INSEPARABLE.test(importer) ? library(path) : undefined;
};

/** A verb reads only the packages that it uses. */
export const forVerbs: Split = (imported) => {
  if (imported.path.endsWith('/mcp/serve.ts')) return 'mcp';
  return imported.path.startsWith('@pan/') ? library(imported.path) : thirdParty(imported);
};

/** The hook takes only what it uses of each package, and each part that it loads with `import()` apart. */
export const forHook: Split = (imported) => {
  const { kind, path, importer } = imported;
  const isPart = kind === 'dynamic-import' && path.startsWith('.') && /[/\\]src[/\\](?:hook|guard)\b/.test(importer);
  return isPart ? `hook-${basename(path, '.ts')}` : thirdParty(imported);
};

const built = new Set<string>();

/**
 * Builds some imports as files of their own, with the same options and plugins. They are then CommonJS to their
 * importers, so a default import gives the whole module: import by name.
 */
export function split(bundleOf: Split, ...others: Plugin[]): Plugin {
  return {
    name: 'split',
    setup(build) {
      const entryPoints: Record<string, string> = {};
      build.onResolve({ filter: /./ }, async (imported) => {
        const { path, resolveDir, pluginData } = imported;
        const name = pluginData || imported.kind === 'entry-point' ? undefined : bundleOf(imported);
        if (!name) return undefined;
        // A CommonJS build where there is one: web-tree-sitter's ES build does not survive conversion.
        const resolved = await build.resolve(path, { kind: 'require-call', resolveDir, pluginData: true });
        if (resolved.errors.length > 0) return resolved;
        if (!built.has(name)) entryPoints[name] = resolved.path;
        built.add(name);
        return { path: `./${name}.cjs`, external: true, sideEffects: !path.startsWith('@pan/') };
      });
      build.onEnd(async () => {
        if (Object.keys(entryPoints).length === 0) return;
        const plugins = [split(bundleOf, ...others), ...others];
        await build.esbuild.build({ ...build.initialOptions, entryPoints, plugins, write: true });
      });
    },
  };
}
