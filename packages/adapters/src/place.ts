import { join, relative, sep } from 'node:path';
import { isRepositoryRoot } from '@pan/store';
import type { Host, Setup } from './host.ts';
import { ancestry } from './host-files.ts';
import { PAN_FILES } from './installation.ts';

/** Where an installation goes, and how its files reach PAN from there. */
type Place = Pick<Setup, 'root' | 'folder' | 'pan' | 'hook' | 'mcp'> & { needsGit: boolean };

export function placeForUser(folder: string, root: string): Place {
  const [pan, hook] = [join(folder, PAN_FILES.launcher), join(folder, PAN_FILES.hookLauncher)];
  const mcp = { command: 'node', args: [pan, 'mcp'] };
  return { root, folder, pan: `node "${quoted(pan)}"`, hook: `node "${quoted(hook)}"`, mcp, needsGit: false };
}

/** Project files are shared through git, so they find the launchers with no absolute path. */
export function placeInProject({ layout }: Host, root: string): Place {
  const { projectFolder, hookProjectRoot, plainCommands } = layout;
  const top = ancestry(root).find(isRepositoryRoot);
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

/** A path as it must be written between a shell's double quotes. */
function quoted(path: string): string {
  return path.replaceAll(sep, '/').replace(/["$`\\]/g, '\\$&');
}
