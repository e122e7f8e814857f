import { join } from 'node:path';
import { HOOK_TIMEOUT_SECONDS, hookEntries } from '../hook-entries.ts';
import type { Registration, SettingsEntry, Setup } from '../host.ts';
import { settingsAt } from '../host-files.ts';
import { layout, stateFile } from './layout.ts';

export function register(setup: Setup): Record<string, Registration> {
  const hooks = hookEntries(setup.hook, {
    host: 'claude',
    events: {
      'pre-tool': 'PreToolUse',
      'session-start': 'SessionStart',
      stop: 'Stop',
      'subagent-stop': 'SubagentStop',
    },
    tools: 'Bash|Write|Edit|MultiEdit|NotebookEdit|Agent',
    timeout: HOOK_TIMEOUT_SECONDS,
  });
  return {
    'settings.json': { format: 'json', entries: [...hooks, ...statusLine(setup)] },
    [serversFile(setup)]: { format: 'json', entries: [{ path: ['mcpServers'], key: 'pan', value: setup.mcp }] },
  };
}

/** A project's status line would hide the user's own. */
function statusLine({ scope, folder, env, hook }: Setup): SettingsEntry[] {
  const has = (where: string): boolean => 'statusLine' in settingsAt(join(where, 'settings.json'));
  if (scope === 'local' && has(layout.userFolder(env)) && !has(folder)) return [];
  return [{ path: [], key: 'statusLine', value: { type: 'command', command: `${hook} statusline --host claude` } }];
}

function serversFile({ scope, folder, env }: Setup): string {
  if (scope === 'local') return '../.mcp.json';
  return stateFile(env) === join(folder, '../.claude.json') ? '../.claude.json' : '.claude.json';
}
