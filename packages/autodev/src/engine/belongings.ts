import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { someOf } from '@pan/page/words';
import type { Project } from '@pan/workflow';
import { COPY, isUnchanged, keep, statsOf } from '../copies.ts';
import { copyPlanning } from '../folders.ts';
import type { Branch } from './branch.ts';

// No file of the user's can have this path.
const PLANNING = '.git/planning';

/** Git has no copy of what the user left uncommitted, so an agent's `git clean` would be the end of it. */
export async function keepBelongings({ project, foreign, ignored }: Branch, vault: string): Promise<void> {
  const { repo, planning } = project;
  rmSync(vault, { recursive: true, force: true });
  mkdirSync(vault, { recursive: true, mode: 0o700 });
  for (const path of [...foreign, ...ignored]) keep(join(repo.root, path), join(vault, path));
  const roadmap = planning.disk.path(planning.pathFor('roadmap'));
  if (!project.commitsDocs || (await repo.isIgnored(roadmap)))
    copyPlanning(project, join(vault, PLANNING), { overwrite: true });
}

/** For a planning folder that git does not keep. Agents may delete a plan, but with the roadmap gone it was a wipe. */
export function restorePlanning({ planning }: Project, vault: string): boolean {
  const isWiped = existsSync(join(vault, PLANNING)) && !planning.file('roadmap');
  if (isWiped) cpSync(join(vault, PLANNING), planning.dir, { ...COPY, recursive: true, force: false });
  return isWiped;
}

interface Shelves {
  vault: string;
  /** For the old content of an untracked file. */
  keepIn: string;
  /** The same for an ignored one, which may hold secrets. */
  hideIn: string;
  /** A later change is a person's. */
  lastAlive: number;
}

/**
 * Puts back those of the files that are gone. A change may be the user's own doing, or `planned`, so it stays, and the
 * old content is kept.
 */
export function restoreBelongings(
  branch: Branch,
  planned: readonly string[],
  { vault, keepIn, hideIn, lastAlive }: Shelves,
): { restored: string[]; notices: string[] } {
  const { root } = branch.project.repo;
  const untouchable = new Set(branch.untouchable(planned));
  const restored: string[] = [];
  const changed = new Map<string, string[]>([
    [keepIn, []],
    [hideIn, []],
  ]);
  for (const path of new Set([...branch.foreign, ...branch.ignored])) {
    const [own, copy] = [join(root, path), join(vault, path)];
    if (!statsOf(copy) || isUnchanged(own, copy) || (statsOf(own)?.ctimeMs ?? 0) > lastAlive) continue;
    if (!statsOf(own) && untouchable.has(path)) {
      cpSync(copy, own, COPY);
      restored.push(path);
      continue;
    }
    const shelf = branch.foreign.has(path) ? keepIn : hideIn;
    mkdirSync(shelf, { recursive: true, mode: 0o700 });
    cpSync(copy, join(shelf, path), COPY);
    rmSync(copy);
    keep(own, copy);
    changed.get(shelf)?.push(path);
  }
  const notices = [...changed]
    .filter(([, paths]) => paths.length > 0)
    .map(
      ([shelf, paths]) =>
        `Your ${someOf(paths)} changed during a session. The old content is in ${relative(root, shelf)}.`,
    );
  if (restored.length > 0) notices.unshift(`A session deleted your ${someOf(restored)}, which PAN has put back.`);
  return { restored, notices };
}
