import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hostNamed } from '@pan/adapters';
import { createFolder, createRepo } from '@pan/fixtures';
import { cleanEnvironment, runOffline } from './offline.ts';
import { installPinned } from './pinned.ts';
import { RIGS } from './rigs.ts';
import { SHOP } from './shop.ts';

export const PAN = fileURLToPath(new URL('../../dist/pan.cjs', import.meta.url));
export const INSTALLER = fileURLToPath(new URL('../../../installer', import.meta.url));

/** The shop with PAN installed for a real host, in the home of a user who has yet to trust it. */
export function stage(name, { flags = [], files = {}, installer = INSTALLER } = {}) {
  const [host, rig] = [hostNamed(name), RIGS[name]];
  const [project, home] = [createRepo({ ...SHOP, ...files }), createFolder(rig.home)];
  const bin = installPinned(...rig.release);
  const cache = rig.cacheVariable && { [rig.cacheVariable]: join(bin, '../../cache') };
  const env = { ...cleanEnvironment(bin), HOME: home.root, ...rig.env, ...cache };
  const here = { cwd: project.root, env, encoding: 'utf8' };

  const said = execFileSync('node', [join(installer, 'dist/pan-install.cjs'), `--${name}`, ...flags], here);
  project.commit('Install PAN');

  const run = (script, launch) => runOffline({ script, cwd: project.root, env, ...launch });
  return {
    project,
    said,
    run,
    pan: /^ +(node .*)$/m.exec(said)[1],
    trust: () => home.write(rig.trust?.(project, home) ?? {}),
    doctor: () => JSON.parse(spawnSync('node', [PAN, 'doctor', '--host', name, '--json'], here).stdout).hosts[0],

    /** Runs `exec-phase` headless. `steps` are the session's own, and `agentSteps` those of any executor. */
    async session(steps, { agentSteps = [], ...request } = {}) {
      const args = ['1', '--unattended'];
      const unattended = { ...env, PAN_UNATTENDED: '1' };
      const launch = host.launch({ command: 'exec-phase', args, root: project.root, env: unattended, ...request });
      const script = [
        { when: ['Have a phase built.'], steps },
        { when: [], steps: agentSteps },
      ];
      const { stdout, stderr, exitCode, exchanges } = await run(script, launch);
      const isOwn = ({ prompt }) => prompt.includes('Have a phase built.');
      return {
        result: host.readResult({ lines: stdout.split('\n'), exitCode, stderr, env }),
        own: exchanges.filter(isOwn),
        agent: exchanges.filter((exchange) => !isOwn(exchange)),
      };
    },
  };
}
