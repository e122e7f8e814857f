import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { type Env, type Host, hosts, PAN_FILES, projectAround, type Setup } from '@pan/adapters';
import { PanError } from '@pan/store';
import type { Options } from './options.ts';

/** Where to install, and how the installed files will reach PAN from there. */
export interface Target extends Setup {
  host: Host;
  /** A project that has yet to run `git init`. */
  needsGit: boolean;
}

type Place = Pick<Target, 'root' | 'folder' | 'pan' | 'hook' | 'mcp' | 'needsGit'>;

export function findTarget(host: Host, { scope, configDir, cwd }: Options, from: string, env: Env): Target {
  const start = resolve(from, cwd);
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory()) {
    throw new PanError('usage', `${start} is not a folder.`, { fix: 'Give --cwd a folder of the project.' });
  }
  // A shell leaves the tilde of `--config-dir=~/x` as it is.
  const chosen = configDir?.replace(/^~(?=$|[/\\])/, () => env.HOME || homedir());
  const userFolder = resolve(start, chosen ?? host.layout.userFolder(env));
  const place = scope === 'local' ? inProject(host, start) : forUser(userFolder, start);
  if (scope === 'local' && (place.folder === userFolder || place.root === resolve(env.HOME || homedir()))) {
    throw new PanError('usage', `${place.root} holds the settings for all of your projects.`, {
      fix: 'Run this inside a project, or use --global.',
    });
  }
  return { host, scope, env, ...place };
}

function forUser(folder: string, root: string): Place {
  const [pan, hook] = [join(folder, PAN_FILES.launcher), join(folder, PAN_FILES.hookLauncher)];
  const mcp = { command: 'node', args: [pan, 'mcp'] };
  return { root, folder, pan: `node "${quoted(pan)}"`, hook: `node "${quoted(hook)}"`, mcp, needsGit: false };
}

/** Project files are shared through git, so they find the launchers with no absolute path. */
function inProject({ layout }: Host, start: string): Place {
  const { projectFolder, hookProjectRoot, plainCommands } = layout;
  const top = repositoryAround(start);
  const root = projectAround(start, hosts);
  const folder = join(root, projectFolder);
  const fromTop = (file: string): string => relative(top ?? root, join(folder, file)).replaceAll(sep, '/');
  const throughGit = (file: string): string => `node "$(git rev-parse --show-toplevel)/${quoted(fromTop(file))}"`;
  const { launcher, hookLauncher } = PAN_FILES;
  // A host starts an MCP server with no shell, in whichever folder it was started itself.
  const topInScript = "child_process.execFileSync('git', ['rev-parse', '--show-toplevel']).toString().trim()";
  const server = `require(${topInScript} + '/${fromTop(launcher).replace(/['\\]/g, '\\$&')}')`;
  return {
    root,
    folder,
    pan: plainCommands ? `node ${projectFolder}/${launcher}` : throughGit(launcher),
    hook: hookProjectRoot ? `node "${hookProjectRoot}/${projectFolder}/${hookLauncher}"` : throughGit(hookLauncher),
    mcp: { command: 'node', args: ['--eval', server, 'pan', 'mcp'] },
    needsGit: top === undefined,
  };
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

/** A path as it must be written between a shell's double quotes. */
function quoted(path: string): string {
  return path.replaceAll(sep, '/').replace(/["$`\\]/g, '\\$&');
}
