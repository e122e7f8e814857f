import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { MODEL_URL } from './offline.ts';

// For each host: its pinned release, how it is pointed at the double, and what a user's trust leaves in their home.

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const json = JSON.stringify;

export const RIGS = {
  claude: {
    release: ['@anthropic-ai/claude-code', '2.1.358'],
    model: 'claude-opus-4-7',
    env: {
      ANTHROPIC_BASE_URL: MODEL_URL,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
    },
  },

  codex: {
    release: ['@openai/codex', '0.177.4'],
    model: 'gpt-6-sol',
    env: { DOUBLE_KEY: 'dummy' },
    home: {
      '.codex/config.toml': `model_provider = "double"
analytics.enabled = false
# On a busy machine, the host would otherwise begin without a server that is still starting.
mcp_optional_startup_grace_ms = 30000

[model_providers.double]
name = "double"
base_url = "${MODEL_URL}/v1"
env_key = "DOUBLE_KEY"
request_max_retries = 0
stream_max_retries = 0
`,
    },
    trust(project, home) {
      const owner = project.exists('.codex/hooks.json') ? project : home;
      const states = Object.entries(JSON.parse(owner.read('.codex/hooks.json')).hooks).map(([name, groups]) => {
        const [{ matcher, hooks }] = groups;
        const [{ command, timeout, type }] = hooks;
        const event_name = name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
        const hash = sha256(json({ event_name, hooks: [{ async: false, command, timeout, type }], matcher }));
        return `[hooks.state."${owner.path('.codex/hooks.json')}:${event_name}:0:0"]\ntrusted_hash = "sha256:${hash}"`;
      });
      const trusted = `[projects."${project.root}"]\ntrust_level = "trusted"`;
      return { '.codex/config.toml': [home.read('.codex/config.toml'), trusted, ...states].join('\n') };
    },
  },

  gemini: {
    release: ['@google/gemini-cli', '0.72.0'],
    model: 'gemini-3.1-pro-preview',
    env: { GOOGLE_GEMINI_BASE_URL: MODEL_URL, GEMINI_API_KEY: 'dummy', GEMINI_CLI_NO_RELAUNCH: 'true' },
    home: {
      '.gemini/settings.json': json({
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { maxAttempts: 1, enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
    trust(project) {
      const agents = project.exists('.gemini/agents') ? readdirSync(project.path('.gemini/agents')) : [];
      const hashes = agents.map((file) => [file.replace('.md', ''), sha256(project.read(`.gemini/agents/${file}`))]);
      return {
        '.gemini/trustedFolders.json': json({ [project.root]: 'TRUST_FOLDER' }),
        '.gemini/acknowledgments/agents.json': json({ [project.root]: Object.fromEntries(hashes) }),
      };
    },
  },

  opencode: {
    release: ['opencode-ai', '1.19.5'],
    model: 'double/chosen',
    // Without the last, the host spends over a minute trying to fetch the types for plugins.
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_offline: 'true' },
    home: {
      '.config/opencode/opencode.json': json({
        model: 'double/usual',
        provider: {
          double: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${MODEL_URL}/v1`, apiKey: 'dummy' },
            models: {
              usual: { cost: { input: 1, output: 2 } },
              chosen: { cost: { input: 1, output: 2 }, variants: { low: { reasoningEffort: 'low' } } },
            },
          },
        },
      }),
    },
  },

  copilot: {
    release: ['@github/copilot', '1.0.102'],
    model: 'gpt-5.4',
    env: {
      COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'usual',
      COPILOT_OFFLINE: 'true',
    },
    // The host unpacks 235 MB on its first run.
    cacheVariable: 'XDG_CACHE_HOME',
    trust: (project) => ({ '.copilot/config.json': json({ trustedFolders: [project.root] }) }),
  },
};
