import { posix } from 'node:path';
import { digestOf, type PlanDigests, type TreeMark } from '@pan/findings';
import type { PhaseListing, Planning } from '@pan/planning';
import type { Tree, Workbench } from '@pan/repo';
import type { Project } from '../open.ts';

/** How the ledger names a phase. Numbers recur across milestones; folders rarely do. */
export function ledgerKey({ directory, id }: Pick<PhaseListing, 'directory' | 'id'>): string {
  return directory === undefined ? id : posix.basename(directory);
}

export function planDigests(planning: Planning, { planFiles }: PhaseListing): PlanDigests {
  return Object.fromEntries(planFiles.map(({ id, file }) => [id, digestOf(planning.disk.read(file))]));
}

/** The files of the plans that differ from these digests, and the ids of those that are gone. */
export function plansChangedSince(planning: Planning, phase: PhaseListing, then: PlanDigests): string[] {
  const now = planDigests(planning, phase);
  const changed = phase.planFiles.filter(({ id }) => then[id] !== now[id]).map(({ file }) => file);
  return [
    ...changed,
    ...Object.keys(then)
      .filter((id) => !(id in now))
      .map((id) => `plan ${id}`),
  ];
}

export async function markTree(project: Project, bench: Workbench): Promise<TreeMark> {
  const [commit, now] = await Promise.all([project.repo.resolve('HEAD'), bench.snapshot()]);
  const paths = differingPaths(project, await bench.tree(commit), now);
  const uncommitted = await Promise.all(paths.map(async (path) => [path, await contentOf(now, path)] as const));
  return { commit: commit ?? null, digest: now.digest(project.isCode), uncommitted: Object.fromEntries(uncommitted) };
}

/** The files outside the planning folder that differ from a mark. Undefined if some do, but its commit is gone. */
export async function codeChangedSince(
  project: Project,
  bench: Workbench,
  mark: Pick<TreeMark, 'commit'> & Partial<TreeMark>,
): Promise<string[] | undefined> {
  const { commit, digest, uncommitted = {} } = mark;
  const now = await bench.snapshot();
  if (now.digest(project.isCode) === digest) return [];
  if (commit !== null && !(await project.repo.resolve(commit))) return undefined;
  const then = await bench.tree(commit ?? undefined);
  const paths = [...new Set([...differingPaths(project, then, now), ...Object.keys(uncommitted)])];
  const differs = await Promise.all(
    paths.map(async (path) => {
      const [before, after] = await Promise.all([
        Object.hasOwn(uncommitted, path) ? uncommitted[path] : contentOf(then, path),
        contentOf(now, path),
      ]);
      return before !== after;
    }),
  );
  return paths.filter((_, index) => differs[index]);
}

function differingPaths({ isCode }: Project, a: Tree, b: Tree): string[] {
  return [...new Set([...a.paths, ...b.paths])].filter(
    (path) => a.entries.get(path)?.id !== b.entries.get(path)?.id && isCode(path),
  );
}

const MAX_TEXT_BYTES = 5_000_000;

async function contentOf(tree: Tree, path: string): Promise<string | null> {
  const entry = tree.entries.get(path);
  if (!entry) return null;
  const text = entry.size > MAX_TEXT_BYTES ? undefined : await tree.read(path);
  // Bytes that are not text lose their identity in decoding, so they go by their id.
  return text === undefined || /[\0\uFFFD]/.test(text) ? entry.id : digestOf(text);
}

export function reportDigest({ disk }: Planning, { verificationFile }: PhaseListing): string {
  return digestOf(verificationFile === undefined ? '' : disk.read(verificationFile));
}
