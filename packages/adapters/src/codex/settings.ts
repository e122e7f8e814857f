import { stringify } from 'smol-toml';
import { HOOK_TIMEOUT_SECONDS, hookEntries } from '../hook-entries.ts';
import type { Registration, Setup } from '../host.ts';
import { instructions } from '../rendering.ts';
import { invocation, TITLE } from './layout.ts';

export function register({ scope, pan, hook, mcp }: Setup): Record<string, Registration> {
  const entries = hookEntries(hook, {
    host: 'codex',
    events: {
      'pre-tool': 'PreToolUse',
      'session-start': 'SessionStart',
      stop: 'Stop',
      'subagent-stop': 'SubagentStop',
    },
    tools: 'Bash|apply_patch|.*spawn_agent',
    timeout: HOOK_TIMEOUT_SECONDS,
  });
  return {
    'hooks.json': { format: 'json', entries },
    'config.toml': { format: 'toml', table: ['mcp_servers', 'pan'], block: stringify({ mcp_servers: { pan: mcp } }) },
    [scope === 'local' ? '../AGENTS.md' : 'AGENTS.md']: {
      format: 'markdown',
      block: instructions(TITLE, pan, invocation),
    },
  };
}
