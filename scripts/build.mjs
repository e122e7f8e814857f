// Installs the workspace and builds it, with only Node, npm and git at hand. Silent unless it fails.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));

// npx puts the pinned pnpm on the PATH, where turbo looks for it.
const steps = 'pnpm install --frozen-lockfile --prod=false && pnpm exec turbo run build';
const { status, stdout, stderr } = spawnSync(`npx --yes --package ${packageManager} --call "${steps}"`, {
  cwd: root,
  env: { ...process.env, CI: 'true', TURBO_TELEMETRY_DISABLED: '1' },
  stdio: ['ignore', 'pipe', 'pipe'],
  shell: true,
});
if (status !== 0) {
  process.stderr.write(Buffer.concat([stdout, stderr]));
  process.exit(2);
}
