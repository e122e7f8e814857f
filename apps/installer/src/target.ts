import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type Env, type Host, hosts, placeForUser, placeInProject, projectAround, type Setup } from '@pan/adapters';
import { PanError } from '@pan/store';
import type { Options } from './options.ts';

/** Where to install, and how the installed files will reach PAN from there. */
export interface Target extends Setup {
  host: Host;
  /** A project that has yet to run `git init`. */
  needsGit: boolean;
}

export function findTarget(host: Host, { scope, configDir, cwd }: Options, from: string, env: Env): Target {
  const start = resolve(from, cwd);
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory()) {
    throw new PanError('usage', `${start} is not a folder.`, { fix: 'Give --cwd a folder of the project.' });
  }
  // A shell leaves the tilde of `--config-dir=~/x` as it is.
  const chosen = configDir?.replace(/^~(?=$|[/\\])/, () => env.HOME || homedir());
  const userFolder = resolve(start, chosen ?? host.layout.userFolder(env));
  const place = scope === 'local' ? placeInProject(host, projectAround(start, hosts)) : placeForUser(userFolder, start);
  if (scope === 'local' && (place.folder === userFolder || place.root === resolve(env.HOME || homedir()))) {
    throw new PanError('usage', `${place.root} holds the settings for all of your projects.`, {
      fix: 'Run this inside a project, or use --global.',
    });
  }
  return { host, scope, env, ...place };
}
