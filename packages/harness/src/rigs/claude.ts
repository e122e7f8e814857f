import { hostNamed } from '@pan/adapters';
import { DUMMY_KEY, type Rig } from './rig.ts';

export const claude: Rig = {
  host: hostNamed('claude'),
  release: ['@anthropic-ai/claude-code', '2.1.358'],
  wire: ({ url, retries, model }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: String(retries),
      ...(model && { ANTHROPIC_MODEL: model }),
    },
  }),
  resume: ({ argv, env }, content) => ({
    argv: [...argv, '--continue'],
    env,
    stdin: `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`,
  }),
};
