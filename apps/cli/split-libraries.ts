import { isBuiltin } from 'node:module';
import type { Options } from 'tsup';

/** Bundles each third-party library into a file of its own, so that a verb reads only those that it uses. */
export function splitLibraries(): NonNullable<Options['esbuildPlugins']>[number] {
  return {
    name: 'split-libraries',
    setup(build) {
      const entryPoints: Record<string, string> = {};
      build.onResolve({ filter: /^[@a-z]/ }, async ({ path, resolveDir, pluginData }) => {
        if (pluginData || isBuiltin(path) || path.startsWith('@pan/')) return undefined;
        const name = `lib-${path.replace(/\W+/g, '-').replace(/^-/, '')}`;
        // A CommonJS build where there is one: web-tree-sitter's ES build does not survive conversion.
        const resolved = await build.resolve(path, { kind: 'require-call', resolveDir, pluginData: true });
        if (resolved.errors.length > 0) return resolved;
        entryPoints[name] = resolved.path;
        return { path: `./${name}.cjs`, external: true };
      });
      build.onEnd(async () => {
        const { format, platform, target, minify, supported, outExtension, outdir } = build.initialOptions;
        const options = { format, platform, target, minify, supported, outExtension, outdir };
        await build.esbuild.build({ ...options, entryPoints, bundle: true });
      });
    },
  };
}
