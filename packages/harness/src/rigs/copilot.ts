import { hostNamed } from '@pan/adapters';
import { DUMMY_KEY, type Rig } from './rig.ts';

export const copilot: Rig = {
  host: hostNamed('copilot'),
  release: ['@github/copilot', '1.0.102'],
  wire: ({ url, cache, model = 'usual' }) => ({
    env: {
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_MODEL: model,
      COPILOT_OFFLINE: 'true',
      // The host unpacks 235 MB on its first run.
      XDG_CACHE_HOME: cache,
    },
  }),
  trust: (project) => ({ '.copilot/config.json': JSON.stringify({ trustedFolders: [project.root] }) }),
  resume: ({ argv, env }, stdin) => ({ argv: [...argv, '--continue'], env, stdin }),
};
