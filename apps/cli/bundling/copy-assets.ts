import { cpSync, existsSync, readdirSync } from 'node:fs';

/** Bundled packages look for their files in `../assets`, as they do in their own folder. */
export async function copyAssets(): Promise<void> {
  for (const name of readdirSync('../../packages')) {
    const assets = `../../packages/${name}/assets`;
    if (existsSync(assets)) cpSync(assets, 'assets', { recursive: true });
  }
}
