import { rmSync } from 'node:fs';
import { executable } from '../../tsup.base.ts';
import { copyAssets } from './copy-assets.ts';
import { splitHook } from './split-hook.ts';
import { splitLibraries } from './split-libraries.ts';

// The builds run side by side, so none may clean for itself.
for (const folder of ['dist', 'assets', '.cache']) rmSync(folder, { recursive: true, force: true });

export default [
  executable({
    entry: { pan: 'src/bin/pan.ts', 'pan-tools': 'src/bin/pan-tools.ts', 'pan-hook': 'src/hook/main.ts' },
    clean: false,
  }),
  executable({
    entry: ['src/main.ts'],
    esbuildPlugins: [splitLibraries({ workspace: true })],
    onSuccess: copyAssets,
    clean: false,
  }),
  executable({ entry: { hook: 'src/hook/process.ts' }, esbuildPlugins: [splitHook(), splitLibraries()], clean: false }),
];
