import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Layout } from '../host.ts';
import { homeOf } from '../installation.ts';

export const TITLE = 'Copilot CLI';

export const layout: Layout = {
  projectFolder: '.github',
  userFolder: (env) => env.COPILOT_HOME || join(homeOf(env), '.copilot'),
  serversFile: ({ scope, root, folder }) => {
    if (scope === 'global') return join(folder, 'mcp-config.json');
    return existsSync(join(root, '.mcp.json')) ? join(root, '.mcp.json') : join(folder, 'mcp.json');
  },
  hooksFile: 'hooks/pan.json',
  agentFile: (name) => `agents/${name}.agent.md`,
  commandFile: (name) => `skills/pan-${name}/SKILL.md`,
};

export function invocation(command: string): string {
  return `/pan-${command}`;
}
