import { existsSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Installer } from '@pan/learning';
import { PanError } from '@pan/store';
import type { VerbContext } from '../../verb.ts';

/** From the built CLI: the copy that an installed runtime carries, and the package beside this one. */
const NEARBY = ['./pan-install.cjs', '../../installer/dist/pan-install.cjs'];

interface Answer {
  hosts?: { folder: string; changes: { action: string; path: string }[] }[];
  error?: { code: string; message: string; fix: string };
}

/** Runs `pan-install`, which is a program of its own. */
export function installerFor({ env }: VerbContext): Installer {
  return async (host, root, options) => {
    const { findProgram } = await import('@pan/adapters');
    const nearby = NEARBY.map((path) => fileURLToPath(new URL(path, import.meta.url))).find(existsSync);
    const program = nearby ?? findProgram({ name: 'pan-install' }, env);
    if (!program) {
      throw new PanError('installer_missing', "This needs PAN's installer, which is not on the PATH.", {
        fix: 'Install @pan/installer beside @pan/cli.',
      });
    }
    const flags = [`--${host.name}`, '--local', '--json', ...(options?.dryRun ? ['--dry-run'] : [])];
    const args = [realpathSync(program), ...flags];
    const { spawnSync } = await import('node:child_process');
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' });
    const { hosts, error }: Answer = JSON.parse(stdout || '{}');
    if (!hosts) {
      const { code = 'install_failed', message = stderr, fix = 'Install @pan/installer again.' } = error ?? {};
      throw new PanError(code, message, { fix });
    }
    return hosts.flatMap(({ folder, changes }) =>
      changes.flatMap(({ action, path }) => (action === 'keep' ? [] : relative(root, join(folder, path)))),
    );
  };
}
