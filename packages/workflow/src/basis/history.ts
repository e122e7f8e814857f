import { posix } from 'node:path';
import { type PhaseFileName, type PhaseListing, phaseFileKind, phaseOfDirectory } from '@pan/planning';
import type { Commit } from '@pan/repo';
import type { Project } from '../open.ts';

export interface PhaseFileEvent {
  commit: Commit;
  path: string;
  status: Commit['files'][number]['status'];
  name: PhaseFileName;
}

/** What these commits did to a phase's files, oldest first, under its folder's earlier names too. */
export function phaseFileEvents(project: Project, phase: PhaseListing, commits: readonly Commit[]): PhaseFileEvent[] {
  if (phase.directory === undefined) return [];
  const parent = `${project.planningPath}/phases/`;
  const folderOf = (path: string): string =>
    path.startsWith(parent) ? (path.slice(parent.length).split('/')[0] ?? '') : '';
  const slugOf = (folder: string): string => folder.replace(/^\D*[\d.]+[a-z]?/i, '');
  const current = posix.basename(phase.directory);
  const names = new Set([current]);
  const events: PhaseFileEvent[] = [];
  for (const commit of commits.toReversed()) {
    const folders = (status: string): string[] =>
      commit.files.filter((file) => file.status === status).map(({ path }) => folderOf(path));
    // A rename keeps the number or the name. Without this, renaming the folder would move the base past the work.
    for (const added of new Set(folders('added').filter((folder) => names.has(folder)))) {
      const deleted = folders('deleted').filter((folder) => folder !== '');
      const former =
        deleted.find((folder) => slugOf(folder) === slugOf(added)) ??
        deleted.find((folder) => phaseOfDirectory(folder) === phaseOfDirectory(added));
      if (former) names.add(former);
    }
    for (const { path, status } of commit.files) {
      const name = names.has(folderOf(path)) ? phaseFileKind(posix.basename(path), phase.id) : undefined;
      if (name) events.push({ commit, path, status, name });
    }
  }
  return events.reverse();
}

export function touchesCode({ isCode }: Project, { files }: Commit): boolean {
  return files.some(({ path }) => isCode(path));
}
