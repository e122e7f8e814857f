import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '@pan/workflow';

/**
 * From the project's root. Inside the project, since a host's trust in a folder covers what lies in it, and PAN grants
 * none of its own.
 */
export const WORKTREES = '.pan/worktrees';

/** The loop's own worktrees have names that start with this. */
export const LOOP_PREFIX = 'autodev-';

export function worktreesFolder(project: Project): string {
  return join(project.repo.root, project.inRepo(WORKTREES));
}

export function worktreePath(project: Project, name: string): string {
  return join(worktreesFolder(project), name);
}

/** Lies beside a worktree that is being made or removed, and so holds nobody's work. */
export function vacancySign(path: string): string {
  return `${path}.vacant`;
}

/** Half-made ones too. */
export function worktreeNames(project: Project): string[] {
  const folder = worktreesFolder(project);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
  return [...new Set(names.map((name) => name.replace(/\.vacant$/, '')))];
}

/** For a branch of the loop's. */
export function nameForBranch(branch: string): string {
  return branch.slice(branch.indexOf('/') + 1);
}
