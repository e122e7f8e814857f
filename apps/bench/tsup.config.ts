import { rmSync } from 'node:fs';
import { executable, library } from '../../tsup.base.ts';
import { copyAssets } from '../cli/bundling/copy-assets.ts';
import { forVerbs, split } from '../cli/bundling/split.ts';

// The builds run side by side, so none may clean for itself.
rmSync('dist', { recursive: true, force: true });

export default [
  // Bundled as the CLI is, so that the figures hold for it.
  executable({
    entry: ['src/bench.ts', 'src/static-rules.ts'],
    esbuildPlugins: [split(forVerbs)],
    onSuccess: copyAssets,
    clean: false,
  }),
  library({ entry: ['src/library.ts'], external: [/^@pan\//], dts: false, clean: false }),
];
