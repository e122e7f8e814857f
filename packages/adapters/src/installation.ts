import { existsSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { agentNames, commandNames } from '@pan/prompts';
import { isRepositoryRoot } from '@pan/store';
import type { Env, Host, Installation } from './host.ts';
import { ancestry } from './host-files.ts';

/** PAN's own files, from the folder of any host. */
export const PAN_FILES = {
  manifest: 'pan/manifest.json',
  /** The installed files as PAN wrote them, from which a user's edits can be told. */
  originals: 'pan/originals.json',
  launcher: 'pan/pan.cjs',
  hookLauncher: 'pan/pan-hook.cjs',
  gitignore: 'pan/.gitignore',
  /** Under node_modules, where the project's test runner, linter and compiler do not look. */
  runtime: 'pan/node_modules/@pan/cli',
  /** Holds a copy of each file of the user's that PAN replaced. */
  patches: 'pan-local-patches',
} as const;

/**
 * Where the host will find all of PAN's agents and commands for the project at `root`, if anywhere.
 * Ask before launching: a host takes an unknown command for an ordinary prompt, and reports success.
 */
export function findInstallation(
  { layout }: Pick<Host, 'layout'>,
  { root, env }: { root: string; env: Env },
): Installation | undefined {
  const files = [...agentNames().map(layout.agentFile), ...commandNames().map(layout.commandFile)];
  return placesFor({ layout }, { root, env }).find(({ folder }) =>
    files.every((file) => existsSync(join(folder, file))),
  );
}

/** Where an installation could be, the one that wins first. */
export function placesFor({ layout }: Pick<Host, 'layout'>, { root, env }: { root: string; env: Env }): Installation[] {
  return [
    { scope: 'local', folder: join(root, layout.projectFolder) },
    { scope: 'global', folder: layout.userFolder(env) },
  ];
}

/** The nearest folder, going up, that has a plan, a repository or an installation for one of the hosts. */
export function projectAround(start: string, hosts: readonly Host[]): string {
  const marks = ['.planning', ...hosts.map(({ layout }) => join(layout.projectFolder, PAN_FILES.manifest))];
  const folders = ancestry(start);
  const isMarked = (folder: string): boolean =>
    isRepositoryRoot(folder) || marks.some((mark) => existsSync(join(folder, mark)));
  return (folders.some(isRepositoryRoot) && folders.find(isMarked)) || start;
}

/** The host's program, if it is on the PATH. */
export function findProgram({ name }: Pick<Host, 'name'>, env: Env): string | undefined {
  const endings = ['', ...(env.PATHEXT?.split(delimiter) ?? [])];
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(existsSync);
}

export function homeOf(env: Env): string {
  // With HOME set and empty, so is homedir().
  return env.HOME || homedir() || userInfo().homedir;
}
