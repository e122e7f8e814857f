import { join } from 'node:path';
import type { Layout } from '../host.ts';
import { homeOf } from '../installation.ts';

export const TITLE = 'OpenCode';

export const layout: Layout = {
  projectFolder: '.opencode',
  userFolder: (env) => env.OPENCODE_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(homeOf(env), '.config'), 'opencode'),
  serversFile: ({ folder }) => join(folder, 'opencode.json'),
  hooksFile: 'plugins/pan.js',
  agentFile: (name) => `agents/${name}.md`,
  commandFile: (name) => `commands/pan-${name}.md`,
};

export function invocation(command: string): string {
  return `/pan-${command}`;
}
