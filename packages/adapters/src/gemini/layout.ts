import { join } from 'node:path';
import type { Layout } from '../host.ts';
import { homeOf } from '../installation.ts';

export const TITLE = 'Gemini CLI';

export const layout: Layout = {
  projectFolder: '.gemini',
  userFolder: (env) => join(env.GEMINI_CLI_HOME || homeOf(env), '.gemini'),
  plainCommands: true,
  serversFile: ({ folder }) => join(folder, 'settings.json'),
  hooksFile: 'settings.json',
  agentFile: (name) => `agents/${name}.md`,
  commandFile: (name) => `commands/pan/${name}.toml`,
};

export function invocation(command: string): string {
  return `/pan:${command}`;
}
