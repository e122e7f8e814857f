import { isBuiltin } from 'node:module';
import type { Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

/**
 * Bundles each third-party library into a file of its own, so that a verb reads only those that it uses.
 * With `workspace`, PAN's own packages too.
 */
export function splitLibraries({ workspace = false } = {}, built = new Set<string>()): Plugin {
  return {
    name: 'split-libraries',
    setup(build) {
      const entryPoints: Record<string, string> = {};
      build.onResolve({ filter: /^[@a-z]/ }, async ({ path, importer, resolveDir, pluginData }) => {
        const isOwn = path.startsWith('@pan/');
        if (pluginData || isBuiltin(path) || (isOwn && !workspace) || importer.includes('node_modules'))
          return undefined;
        const name = `lib-${path.replace(/\W+/g, '-').replace(/^-/, '')}`;
        // A CommonJS build where there is one: web-tree-sitter's ES build does not survive conversion.
        const resolved = await build.resolve(path, { kind: 'require-call', resolveDir, pluginData: true });
        if (resolved.errors.length > 0) return resolved;
        if (!built.has(name)) entryPoints[name] = resolved.path;
        built.add(name);
        return { path: `./${name}.cjs`, external: true, sideEffects: !isOwn };
      });
      build.onEnd(async () => {
        if (Object.keys(entryPoints).length === 0) return;
        const { format, platform, target, minify, supported, outExtension, outdir } = build.initialOptions;
        const { conditions, mainFields, inject, define } = build.initialOptions;
        const output = { format, platform, target, minify, supported, outExtension, outdir };
        const options = { ...output, conditions, mainFields, inject, define };
        const plugins = [splitLibraries({ workspace }, built)];
        await build.esbuild.build({ ...options, entryPoints, plugins, bundle: true });
      });
    },
  };
}
