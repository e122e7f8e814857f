import { join } from 'node:path';
import type { Env, Layout } from '../host.ts';
import { homeOf } from '../installation.ts';

export const TITLE = 'Claude Code';

export const layout: Layout = {
  projectFolder: '.claude',
  userFolder: (env) => env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude'),
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the host's shell expands it
  hookProjectRoot: '${CLAUDE_PROJECT_DIR}',
  // Copilot CLI runs the hooks in `.claude/settings.json`.
  foreignHookVariable: 'COPILOT_PROJECT_DIR',
  serversFile: ({ scope, root, env }) => (scope === 'local' ? join(root, '.mcp.json') : stateFile(env)),
  hooksFile: 'settings.json',
  agentFile: (name) => `agents/${name}.md`,
  commandFile: (name) => `commands/pan/${name}.md`,
};

export function invocation(command: string): string {
  return `/pan:${command}`;
}

/** Where the host keeps the user's MCP servers and what they have trusted. */
export function stateFile(env: Env): string {
  return join(env.CLAUDE_CONFIG_DIR || homeOf(env), '.claude.json');
}
