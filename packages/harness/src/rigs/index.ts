import { PanError } from '@pan/store';
import { cached, npmInstall } from '../stage/cache.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import type { Rig } from './rig.ts';

const RIGS = [claude, codex, gemini, opencode, copilot];

/** The hosts that a scenario can run on, the quickest first. */
export const HOSTS: readonly string[] = RIGS.map(({ host }) => host.name);

/** For each host, the npm package and the version that scenarios run on. */
export const PINNED: ReadonlyMap<string, Rig['release']> = new Map(
  RIGS.map(({ host, release }) => [host.name, release]),
);

export function rigNamed(name: string): Rig {
  const rig = RIGS.find(({ host }) => host.name === name);
  if (rig) return rig;
  throw new PanError('unknown_host', `The harness knows no host named ${JSON.stringify(name)}.`, {
    fix: `Choose from: ${HOSTS.join(', ')}.`,
  });
}

/** Installs the pinned release, once, and returns its folder. */
export function installPinned({ release: [name, version] }: Rig): Promise<string> {
  return cached(`${name.replace('/', '+')}@${version}`, (folder) => npmInstall(folder, [`${name}@${version}`]));
}
