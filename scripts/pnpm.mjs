import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);

/** Runs shell text in the workspace with the pinned pnpm on the PATH, where turbo looks for it. Silent unless it fails. */
export function withPnpm(steps) {
  const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
  const { status, stdout, stderr } = spawnSync(`npx --yes --package ${packageManager} --call "${steps}"`, {
    cwd: root,
    env: { ...process.env, CI: 'true', TURBO_TELEMETRY_DISABLED: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    shell: true,
  });
  if (status === 0) return;
  process.stderr.write(Buffer.concat([stdout, stderr]));
  process.exit(2);
}
