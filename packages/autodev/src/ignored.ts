import { dirname } from 'node:path';
import { Workbench } from '@pan/repo';
import { listIrreplaceable } from '@pan/runners';
import type { Project } from '@pan/workflow';
import { WORKTREES } from './worktrees/worktree.ts';

const MEGABYTE = 1024 * 1024;
const PANS_OWN = /(^|\/)\.\w+\/pan\//;

export interface Room {
  /** For one ignored file or folder. */
  each: { bytes: number; files: number };
  all: { bytes: number; files: number };
}

/** What is looked at after every session has to be little. */
export const SMALL: Room = { each: { bytes: 5 * MEGABYTE, files: 200 }, all: { bytes: 50 * MEGABYTE, files: 1000 } };
export const LARGE: Room = {
  each: { bytes: 500 * MEGABYTE, files: 50_000 },
  all: { bytes: Infinity, files: Infinity },
};

/** Ignored files that are no build output, dependency or log, such as `.env`. Those nearest the root come first. */
export async function ownIgnoredFiles(project: Project, room: Room): Promise<string[]> {
  const { repo, isCode } = project;
  const worktrees = `${project.inRepo(dirname(WORKTREES))}/`;
  const isOwn = (path: string): boolean => isCode(path) && !path.startsWith(worktrees) && !PANS_OWN.test(path);
  const ignored = await Workbench.use(repo, (bench) => bench.ignored());
  const depthOf = (path: string): number => path.split('/').length;
  let bytes = 0;
  return listIrreplaceable(repo.root, ignored.filter(isOwn), room.each)
    .filter(({ path }) => isOwn(path))
    .sort((a, b) => depthOf(a.path) - depthOf(b.path))
    .slice(0, room.all.files)
    .flatMap(({ path, stats }) => {
      bytes += stats.size;
      return bytes <= room.all.bytes ? path : [];
    });
}
