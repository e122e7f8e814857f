import { join } from 'node:path';
import { findInstallation, type Host, type LaunchRequest } from '@pan/adapters';
import { hostVersion, type Launcher } from '@pan/adapters/session';
import type { Config, Planning } from '@pan/planning';
import { resolveModel } from '@pan/profiles';
import { PanError } from '@pan/store';
import type { Assignment } from '../source.ts';
import { WORKTREES } from '../worktrees/worktree.ts';

export interface HostFacts {
  /** What the host will leave out, and how to mend that. */
  cautions: string[];
  allowsWorktrees: boolean;
}

/** One of the five, as opposed to a script that stands in for one. */
export function isRealHost(host: Launcher): host is Host {
  return 'layout' in host;
}

export function inspectHost(host: Launcher, { root }: Planning, env: NodeJS.ProcessEnv): HostFacts {
  if (!isRealHost(host)) return { cautions: [], allowsWorktrees: true };
  const installation = findInstallation(host, { root, env });
  if (!installation) {
    throw new PanError('not_installed', `PAN's commands are not installed for ${host.title}.`, {
      fix: `Run \`pan-install --${host.name} --local\`.`,
    });
  }
  const blocking = (place: string): string[] =>
    host
      .obstacles({ ...installation, root: place, env })
      .filter(({ blocks }) => blocks.length > 0)
      .map(({ problem, fix }) => `${problem} ${fix}`);
  const cautions = blocking(root);
  // Trust is the user's to give, so where theirs does not reach a worktree, plans take turns in the project itself.
  return { cautions, allowsWorktrees: blocking(join(root, WORKTREES, 'any')).length <= cautions.length };
}

export async function versionOf(host: Launcher, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  return isRealHost(host) ? hostVersion(host, env) : undefined;
}

export function modelFor(
  host: Launcher,
  { agent, section }: Assignment,
  { config, attempt }: { config: Config; attempt: number },
): Pick<LaunchRequest, 'model' | 'effort'> {
  if (!isRealHost(host)) return {};
  const request = { config: config.raw, provider: host.provider, phaseSection: section, task: { attempt } };
  const { model, effort } = resolveModel(agent, request);
  return { model: model === 'inherit' ? undefined : model, effort };
}
