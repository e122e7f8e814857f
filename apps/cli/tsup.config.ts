import { rmSync } from 'node:fs';
import { bundledNotices } from '../../scripts/notices.ts';
import { executable } from '../../tsup.base.ts';
import { compileSchema } from './bundling/compile-schema.ts';
import { copyAssets } from './bundling/copy-assets.ts';
import { forHook, forVerbs, split } from './bundling/split.ts';
import { splitVerbs } from './bundling/split-verbs.ts';

// The builds run side by side, so none may clean for itself.
for (const folder of ['dist', 'assets', '.cache']) rmSync(folder, { recursive: true, force: true });

const notices = bundledNotices('dist/NOTICES.txt');

export default [
  executable({
    entry: { pan: 'src/bin/pan.ts', 'pan-tools': 'src/bin/pan-tools.ts', 'pan-hook': 'src/bin/pan-hook.ts' },
    clean: false,
  }),
  executable({
    entry: ['src/main.ts'],
    esbuildPlugins: [splitVerbs(), split(forVerbs, compileSchema, notices), notices],
    onSuccess: copyAssets,
    clean: false,
  }),
  executable({
    entry: { hook: 'src/hook/main.ts' },
    esbuildPlugins: [split(forHook, compileSchema, notices), compileSchema, notices],
    clean: false,
  }),
];
