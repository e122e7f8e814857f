import { join } from 'node:path';
import type { Layout } from '../host.ts';
import { homeOf } from '../installation.ts';

export const TITLE = 'Codex';

export const layout: Layout = {
  projectFolder: '.codex',
  userFolder: (env) => env.CODEX_HOME || join(homeOf(env), '.codex'),
  serversFile: ({ folder }) => join(folder, 'config.toml'),
  hooksFile: 'hooks.json',
  agentFile: (name) => `agents/${name}.toml`,
  commandFile: (name) => `skills/pan-${name}/SKILL.md`,
};

export function invocation(command: string): string {
  return `$pan-${command}`;
}
