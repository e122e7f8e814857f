import { hostNamed } from '@pan/adapters';
import { DUMMY_KEY, type Rig } from './rig.ts';

const cost = { input: 1, output: 2 };

/** Its models are `double/usual`, the default, and `double/chosen`, which takes an effort. */
export const opencode: Rig = {
  host: hostNamed('opencode'),
  release: ['opencode-ai', '1.19.5'],
  wire: ({ url, model = 'usual' }) => ({
    // Without the last, the host spends over a minute trying to fetch the types for plugins.
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_offline: 'true' },
    home: {
      '.config/opencode/opencode.json': JSON.stringify({
        model: `double/${model}`,
        provider: {
          double: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
            models: { [model]: { cost }, chosen: { cost, variants: { low: { reasoningEffort: 'low' } } } },
          },
        },
      }),
    },
  }),
  resume: ({ argv, env }, stdin) => ({ argv: [...argv, '--continue'], env, stdin }),
};
