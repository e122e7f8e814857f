import { basename, join } from 'node:path';
import type { Options } from 'tsup';
import { splitLibraries } from './split-libraries.ts';

/**
 * Makes each module that the hook loads with `import()` a bundle of its own. In one bundle, a package's entry sets up
 * every module that any part uses, and the hook runs before each tool call.
 */
export function splitHook(built?: ReadonlySet<string>): NonNullable<Options['esbuildPlugins']>[number] {
  return {
    name: 'split-hook',
    setup(build) {
      const entryPoints: Record<string, string> = {};
      build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
        if (kind !== 'dynamic-import' || !/[/\\]src[/\\](?:hook|guard)\b/.test(resolveDir)) return undefined;
        const name = `hook-${basename(path, '.ts')}`;
        if (!built?.has(name)) entryPoints[name] = join(resolveDir, path);
        return { path: `./${name}.cjs`, external: true };
      });
      build.onEnd(async () => {
        const names = Object.keys(entryPoints);
        if (names.length === 0) return;
        const plugins = [splitHook(new Set([...(built ?? []), ...names])), splitLibraries()];
        await build.esbuild.build({ ...build.initialOptions, entryPoints, plugins, write: true });
      });
    },
  };
}
