import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const HOSTS = fileURLToPath(new URL('../../../../.hosts', import.meta.url));

/** Installs one version of a host from its makers' npm package, once, and returns the folder of its binary. */
export function installPinned(name: string, version: string): string {
  const folder = join(HOSTS, `${name.replace('/', '+')}@${version}`);
  // Written last, so that an interrupted install is done again.
  const stamp = join(folder, 'installed');
  if (!existsSync(stamp)) {
    const flags = ['--prefix', folder, '--no-audit', '--no-fund', '--ignore-scripts=false'];
    execFileSync('npm', ['install', ...flags, `${name}@${version}`], { stdio: 'pipe' });
    writeFileSync(stamp, '');
  }
  return join(folder, 'node_modules', '.bin');
}
