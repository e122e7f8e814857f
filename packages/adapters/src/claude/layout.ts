import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Layout } from '../host.ts';

export const layout: Layout = {
  projectFolder: '.claude',
  userFolder: (env) => env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), '.claude'),
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the host's shell expands it
  hookProjectRoot: '${CLAUDE_PROJECT_DIR}',
  readsJsonc: false,
  settingsFile: 'settings.json',
  agentFile: (name) => `agents/${name}.md`,
  commandFile: (name) => `commands/pan/${name}.md`,
};

export function invocation(command: string): string {
  return `/pan:${command}`;
}
