import { hash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { hostNamed } from '@pan/adapters';
import { DUMMY_KEY, type Rig } from './rig.ts';

const AGENTS = '.gemini/agents';

export const gemini: Rig = {
  host: hostNamed('gemini'),
  release: ['@google/gemini-cli', '0.72.0'],
  wire: ({ url, retries, model }) => ({
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: DUMMY_KEY,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      ...(model && { GEMINI_MODEL: model }),
    },
    home: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { maxAttempts: retries + 1, enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  }),
  trust(project) {
    const files = project.exists(AGENTS) ? readdirSync(project.path(AGENTS)).filter((file) => /\.md$/.test(file)) : [];
    const hashes = files.map((file) => [file.replace(/\.md$/, ''), hash('sha256', project.read(`${AGENTS}/${file}`))]);
    return {
      '.gemini/trustedFolders.json': JSON.stringify({ [project.root]: 'TRUST_FOLDER' }),
      '.gemini/acknowledgments/agents.json': JSON.stringify({ [project.root]: Object.fromEntries(hashes) }),
    };
  },
  resume: ({ argv, env }, stdin) => ({ argv: [...argv, '--resume=latest'], env, stdin }),
};
