import { posix } from 'node:path';
import type { Policy } from '@pan/gates';
import { attempt, type Config, type CoreFile, coreFileKind, defaultConfig, parseConfig } from '@pan/planning';
import type { Tree } from '@pan/repo';
import type { Project } from './open.ts';

/** A planning file as it stood at some time. `file` is relative to the project. */
export interface StoredFile {
  file: string;
  text: string;
}

export function policyOf(project: Project, { workflow }: Config): Policy {
  return {
    testCommand: workflow.test_command,
    testDir: project.inRepo('.'),
    timeoutMs: workflow.test_timeout * 1000,
    noTests: workflow.no_tests,
  };
}

/** An old configuration that cannot be read counts as none, so that a change that repairs it can pass. */
export function configOf(stored: StoredFile | undefined): Config {
  return (stored && attempt(stored.file, () => parseConfig(stored.text, stored.file)).value) ?? defaultConfig();
}

export function currentFile({ planning }: Project, file: string | undefined): StoredFile | undefined {
  return file === undefined ? undefined : { file, text: planning.disk.read(file) };
}

export async function coreFileAt(project: Project, tree: Tree, kind: CoreFile): Promise<StoredFile | undefined> {
  const path = tree.paths.find((candidate) => isCoreFile(project, candidate, kind));
  const text = path && (await tree.read(path));
  return path && text ? { file: posix.join(project.planning.folder, posix.basename(path)), text } : undefined;
}

export function isCoreFile({ planningPath }: Project, path: string, kind: CoreFile): boolean {
  return posix.dirname(path) === planningPath && coreFileKind(posix.basename(path)) === kind;
}

/** The configuration that a change is judged by. One that git ignores has no past, so it counts as it stands. */
export async function configAt(project: Project, base: Tree): Promise<StoredFile | undefined> {
  const file = project.planning.file('config');
  const committed = await coreFileAt(project, base, 'config');
  return !committed && file && (await project.repo.isIgnored(project.inRepo(file)))
    ? currentFile(project, file)
    : committed;
}
