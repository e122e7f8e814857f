import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { PanError } from '@pan/store';
import type { Env, Host, Scope, Setup } from '../host.ts';
import { hosts } from '../hosts.ts';
import { homeOf, projectAround } from '../installation.ts';
import { placeForUser, placeInProject } from '../place.ts';

export interface Destination {
  scope: Scope;
  /** Any folder of the project. */
  cwd: string;
  /** In place of the host's usual folder for all projects. */
  configDir?: string | undefined;
  env: Env;
}

/** Where to install, and how the installed files will reach PAN from there. */
export interface Target extends Setup {
  host: Host;
  /** A project that has yet to run `git init`. */
  needsGit: boolean;
}

export function findTarget(host: Host, { scope, configDir, cwd, env }: Destination): Target {
  const start = resolve(cwd);
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory()) {
    throw new PanError('usage', `${start} is not a folder.`, { fix: 'Give --cwd a folder of the project.' });
  }
  // A shell leaves the tilde of `--config-dir=~/x` as it is.
  const chosen = configDir?.replace(/^~(?=$|[/\\])/, () => homeOf(env));
  const userFolder = resolve(start, chosen ?? host.layout.userFolder(env));
  const place = scope === 'local' ? placeInProject(host, projectAround(start, hosts)) : placeForUser(userFolder, start);
  if (scope === 'local' && (place.folder === userFolder || place.root === resolve(homeOf(env)))) {
    throw new PanError('usage', `${place.root} holds the settings for all of your projects.`, {
      fix: 'Run this inside a project, or use --global.',
    });
  }
  return { host, scope, env, ...place };
}
