import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Env, Host, Installation } from '@pan/adapters';
import { PanError } from '@pan/store';
import type { Options } from './options.ts';
import { HOOK_LAUNCHER, MANIFEST, PAN_LAUNCHER } from './paths.ts';

/** Where to install, and how the installed files will reach PAN from there. */
export interface Target extends Installation {
  host: Host;
  /** Shell text that runs `pan`. */
  pan: string;
  /** Shell text that runs `pan-hook`. */
  hook: string;
  /** A project that has yet to run `git init`. */
  needsGit: boolean;
}

export function findTarget({ host, scope, configDir, cwd }: Options, from: string, env: Env): Target {
  const start = resolve(from, cwd);
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory()) {
    throw new PanError('usage', `${start} is not a folder.`, { fix: 'Give --cwd a folder of the project.' });
  }
  if (scope === 'local') return inProject(host, start, env);
  // A shell leaves the tilde of `--config-dir=~/x` as it is.
  const chosen = configDir?.replace(/^~(?=$|[/\\])/, () => env.HOME || homedir());
  const folder = resolve(start, chosen ?? host.layout.userFolder(env));
  const node = (launcher: string): string => `node "${quoted(join(folder, launcher))}"`;
  return { host, scope, folder, pan: node(PAN_LAUNCHER), hook: node(HOOK_LAUNCHER), needsGit: false };
}

/** Project files are shared through git, so they find the launchers with no absolute path. */
function inProject(host: Host, start: string, env: Env): Target {
  const { projectFolder, hookProjectRoot, userFolder } = host.layout;
  const top = nearest(start, ['.git']);
  const root = (top && nearest(start, ['.git', '.planning', join(projectFolder, MANIFEST)])) ?? start;
  const folder = join(root, projectFolder);
  if (folder === resolve(userFolder(env))) {
    throw new PanError('usage', `${folder} holds the settings for all of your projects.`, {
      fix: 'Run this inside a project, or use --global.',
    });
  }
  const fromTop = quoted(relative(top ?? root, join(folder, PAN_LAUNCHER)));
  return {
    host,
    scope: 'local',
    folder,
    pan: `node "$(git rev-parse --show-toplevel)/${fromTop}"`,
    hook: `node "${hookProjectRoot}/${projectFolder}/${HOOK_LAUNCHER}"`,
    needsGit: top === undefined,
  };
}

function nearest(folder: string, marks: string[]): string | undefined {
  if (marks.some((mark) => existsSync(join(folder, mark)))) return folder;
  return dirname(folder) === folder ? undefined : nearest(dirname(folder), marks);
}

/** A path as it must be written between a shell's double quotes. */
function quoted(path: string): string {
  return path.replaceAll(sep, '/').replace(/["$`\\]/g, '\\$&');
}
