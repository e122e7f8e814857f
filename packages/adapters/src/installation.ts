import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AGENT_NAMES, COMMAND_NAMES } from '@pan/prompts';
import type { Env, Host } from './host.ts';

export type Scope = 'local' | 'global';

export interface Installation {
  scope: Scope;
  /** The host's folder that holds PAN's files. */
  folder: string;
}

/**
 * Where the host will find all of PAN's agents and commands for the project at `root`, if anywhere.
 * Ask before launching: a host takes an unknown command for an ordinary prompt, and reports success.
 */
export function findInstallation(
  { layout }: Host,
  { root, env }: { root: string; env: Env },
): Installation | undefined {
  const files = [...AGENT_NAMES.map(layout.agentFile), ...COMMAND_NAMES.map(layout.commandFile)];
  const candidates: Installation[] = [
    { scope: 'local', folder: join(root, layout.projectFolder) },
    { scope: 'global', folder: layout.userFolder(env) },
  ];
  return candidates.find(({ folder }) => files.every((file) => existsSync(join(folder, file))));
}
