import { hash } from 'node:crypto';
import { hostNamed } from '@pan/adapters';
import type { Folder } from '../stage/folder.ts';
import { DUMMY_KEY, type Rig } from './rig.ts';

const CONFIG = '.codex/config.toml';
const HOOKS = '.codex/hooks.json';

interface HookGroup {
  matcher?: string;
  hooks: { command: string; timeout?: number; type: string }[];
}

export const codex: Rig = {
  host: hostNamed('codex'),
  release: ['@openai/codex', '0.177.4'],
  wire: ({ url, retries, model }) => ({
    env: { DOUBLE_KEY: DUMMY_KEY },
    home: {
      [CONFIG]: `model_provider = "double"
${model ? `model = ${JSON.stringify(model)}` : ''}
analytics.enabled = false
# On a busy machine, the host would otherwise begin without a server that is still starting.
mcp_optional_startup_grace_ms = 30000

[model_providers.double]
name = "double"
base_url = "${url}/v1"
env_key = "DOUBLE_KEY"
request_max_retries = ${retries}
stream_max_retries = ${retries}
`,
    },
  }),
  trust(project, home) {
    const trusted = `[projects.${JSON.stringify(project.root)}]\ntrust_level = "trusted"`;
    const config = home.read(CONFIG);
    const tables = [trusted, ...[project, home].flatMap(trustedHooks)].filter((table) => !config.includes(table));
    return { [CONFIG]: `${[config, ...tables].join('\n')}\n` };
  },
  resume: ({ argv: [program, ...args], env }, stdin) => ({
    argv: [program, ...args.slice(0, -1), 'resume', '--last', '-'],
    env,
    stdin,
  }),
};

function trustedHooks(owner: Folder): string[] {
  const events: Record<string, HookGroup[]> = owner.exists(HOOKS) ? JSON.parse(owner.read(HOOKS)).hooks : {};
  return Object.entries(events).flatMap(([name, groups]) => {
    const event_name = name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    return groups.flatMap(({ matcher, hooks }, group) =>
      hooks.map(({ command, timeout = 600, type }, index) => {
        const key = JSON.stringify(`${owner.path(HOOKS)}:${event_name}:${group}:${index}`);
        const digest = hash(
          'sha256',
          JSON.stringify({ event_name, hooks: [{ async: false, command, timeout, type }], matcher }),
        );
        return `[hooks.state.${key}]\ntrusted_hash = "sha256:${digest}"`;
      }),
    );
  });
}
