import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { executable } from '../../tsup.base.ts';

/** Bundled libraries look for their files in `../assets`, as they do in their own package. */
async function copyAssets() {
  rmSync('assets', { recursive: true, force: true });
  for (const name of readdirSync('../../packages')) {
    const assets = `../../packages/${name}/assets`;
    if (existsSync(assets)) cpSync(assets, 'assets', { recursive: true });
  }
}

export default executable({
  entry: {
    pan: 'src/bin/pan.ts',
    'pan-tools': 'src/bin/pan-tools.ts',
    'pan-hook': 'src/hook/main.ts',
    main: 'src/main.ts',
  },
  esbuildPlugins: [
    {
      // Its ES module build declares a `require` of its own, which hides the bundle's.
      name: 'web-tree-sitter-as-commonjs',
      setup(build) {
        build.onResolve({ filter: /^web-tree-sitter$/ }, ({ path, kind, resolveDir }) =>
          kind === 'require-call' ? undefined : build.resolve(path, { kind: 'require-call', resolveDir }),
        );
      },
    },
  ],
  onSuccess: copyAssets,
});
