import { lstatSync, readdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readText } from '@pan/store';
import type { Project } from '@pan/workflow';

// What a worktree came with is nobody's work, for as long as it stays as it was. Paths are from the repository's root.

const fileOf = ({ repo }: Project): string => join(repo.gitDir, 'pan-inventory.json');

export function takeInventory(project: Project, uncommitted: readonly string[]): void {
  const paths = [...uncommitted, ...planningFiles(project)];
  writeFileSync(fileOf(project), JSON.stringify(paths.map((path) => [path, stampOf(project, path)])));
}

export async function untouchedIn(project: Project): Promise<Set<string>> {
  const stamps: [path: string, stamp: string][] = JSON.parse((await readText(fileOf(project))) ?? '[]');
  return new Set(stamps.flatMap(([path, stamp]) => (stampOf(project, path) === stamp ? path : [])));
}

export function planningFiles({ repo, planning }: Project): string[] {
  return readdirSync(planning.dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(repo.root, join(parentPath, name)));
}

function stampOf({ repo }: Project, path: string): string {
  const stats = lstatSync(join(repo.root, path), { throwIfNoEntry: false });
  return `${stats?.size} ${stats?.mtimeMs}`;
}
