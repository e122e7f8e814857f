import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { slugify } from '@pan/planning';
import type { Project } from '@pan/workflow';
import { RUNS_FOLDER } from './record/read.ts';

/** In git's own folder, which a sandbox keeps from agents, and which no checkout or clean touches. */
export function privateFolder({ repo }: Project): string {
  return join(repo.gitDir, 'pan', RUNS_FOLDER);
}

export function privateRuns(project: Project): string {
  return join(privateFolder(project), slugify(project.planningPath) || 'runs');
}

export function publicRuns({ planning }: Project): string {
  return join(planning.dir, RUNS_FOLDER);
}

/** Without this machine's own records. */
export function copyPlanning(project: Project, to: string, { overwrite }: { overwrite: boolean }): void {
  const { dir } = project.planning;
  const left = [publicRuns(project), join(dir, 'metrics'), join(dir, '.pan.lock')];
  const filter = (path: string): boolean => !left.includes(path);
  if (existsSync(dir)) cpSync(dir, to, { recursive: true, verbatimSymlinks: true, force: overwrite, filter });
}
