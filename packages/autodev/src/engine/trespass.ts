import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { changedBetween, checkOutFiles, uncommit } from '@pan/repo';
import { roleOf } from '@pan/runners';
import { isUnchanged, keep, statsOf } from '../copies.ts';
import type { Branch } from './branch.ts';

// For sessions that plan or judge, and so may change no code. Paths are from the repository's root.

const LEFTOVERS = 'leftovers';
const PROGRAM = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt)$/;

/** Copies the work that is uncommitted before such a session, as it is when the project's hooks have refused it. */
export async function keepLeftovers(place: Branch, folder: string): Promise<string[]> {
  const { repo } = place.project;
  const paths = workAmong(place, await repo.uncommitted());
  for (const path of paths) keep(join(repo.root, path), join(folder, LEFTOVERS, path));
  return paths;
}

interface Before {
  commit: string;
  leftovers: readonly string[];
  /** The unit's. */
  folder: string;
}

/** The code that is not as it was before the session. */
export async function findTrespass(place: Branch, before: Before, head: string): Promise<string[]> {
  const { repo } = place.project;
  const { commit, leftovers, folder } = before;
  const [uncommitted, committed] = await Promise.all([
    repo.uncommitted(),
    head === commit ? [] : changedBetween(repo, commit, head),
  ]);
  const isAsLeft = (path: string): boolean => {
    const [own, copy] = [join(repo.root, path), join(folder, LEFTOVERS, path)];
    return leftovers.includes(path) && (statsOf(copy) ? isUnchanged(own, copy) : !statsOf(own));
  };
  return workAmong(place, [...new Set([...committed, ...uncommitted, ...leftovers])]).filter((path) => !isAsLeft(path));
}

/** Puts the files back, with a copy in `keepIn`. False if they were only litter, such as a test run leaves. */
export async function undoTrespass(place: Branch, before: Before, paths: string[], keepIn: string): Promise<boolean> {
  const { repo } = place.project;
  await uncommit(repo, before.commit, paths);
  for (const path of paths) {
    keep(join(repo.root, path), join(keepIn, path));
    rmSync(join(repo.root, path), { recursive: true, force: true });
  }
  const left = paths.filter((path) => before.leftovers.includes(path));
  const others = paths.filter((path) => !left.includes(path));
  if (others.length > 0) await checkOutFiles(repo, others);
  for (const path of left) keep(join(before.folder, LEFTOVERS, path), join(repo.root, path));
  return paths.some((path) => (statsOf(join(repo.root, path)) ? roleOf(path) !== 'lockfile' : PROGRAM.test(path)));
}

function workAmong(place: Branch, paths: readonly string[]): string[] {
  const theirs = new Set(place.untouchable([]));
  return paths.filter((path) => place.project.isCode(path) && !theirs.has(path) && !path.endsWith('/'));
}
