import { agentNames } from '@pan/prompts';
import { HOOK_TIMEOUT_SECONDS, hookEntries } from '../hook-entries.ts';
import type { Registration, SettingsEntry, Setup } from '../host.ts';
import { instructions } from '../rendering.ts';
import { invocation, TITLE } from './layout.ts';

export const THINKING_VARIABLE = 'PAN_THINKING_LEVEL';

export function register({ scope, pan, hook, mcp }: Setup): Record<string, Registration> {
  const hooks = hookEntries(hook, {
    host: 'gemini',
    // Context from SessionStart goes in front of a headless prompt, and a command there is then not expanded.
    events: {
      'pre-tool': 'BeforeTool',
      'pre-model': 'BeforeModel',
      'session-start': 'BeforeAgent',
      stop: 'AfterAgent',
    },
    tools: 'run_shell_command|write_file|replace',
    timeout: HOOK_TIMEOUT_SECONDS * 1000,
  });
  return {
    'settings.json': {
      format: 'json',
      entries: [...hooks, ...agentNames().map(thinking), { path: ['mcpServers'], key: 'pan', value: mcp }],
    },
    [scope === 'local' ? '../GEMINI.md' : 'GEMINI.md']: {
      format: 'markdown',
      block: instructions(TITLE, pan, invocation),
    },
  };
}

/** The host has no flag for effort, but fills variables into its settings. Only Gemini 3 and later take a level. */
function thinking(agent: string): SettingsEntry {
  const thinkingConfig = { thinkingLevel: `\${${THINKING_VARIABLE}:-HIGH}` };
  return {
    path: ['modelConfigs', 'customOverrides'],
    value: {
      match: { model: 'chat-base-3', overrideScope: agent },
      modelConfig: { generateContentConfig: { thinkingConfig } },
    },
  };
}
