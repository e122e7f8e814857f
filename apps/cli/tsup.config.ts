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

export default [
  // Split, so that a verb loads only the libraries that it uses.
  executable({ entry: ['src/bin/pan.ts', 'src/bin/pan-tools.ts'], splitting: true, onSuccess: copyAssets }),
  executable({ entry: { 'pan-hook': 'src/hook/main.ts' }, clean: false }),
];
