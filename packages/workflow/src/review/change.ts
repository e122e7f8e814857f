import type { Base } from '@pan/gates';
import type { PhaseListing, Planning } from '@pan/planning';
import { type FileChange, Repo, type Tree, Workbench } from '@pan/repo';
import { roleOf } from '@pan/runners';
import { findFooting } from '../basis/basis.ts';
import { Project } from '../open.ts';
import { SENSITIVE } from '../project/commit.ts';
import { workIn } from '../work.ts';
import { type Hunk, hunksOf } from './hunks.ts';

export interface ReviewedFile {
  /** From the project's root. */
  path: string;
  status: FileChange['status'];
  old_path?: string;
  /** Why its lines are not put before a reviewer. */
  not_shown?: string;
}

/** What a phase changed, untracked files included. */
export interface ReviewedChange {
  base: string | null;
  files: ReviewedFile[];
  hunks: Hunk[];
}

const MAX_FILE_BYTES = 500_000;

export async function withPhaseBase<T>(
  planning: Planning,
  phase: PhaseListing,
  work: (scene: { project: Project; bench: Workbench; base: Base }) => Promise<T>,
): Promise<T> {
  const project = new Project(await Repo.open(planning.root), planning);
  return Workbench.use(project.repo, async (bench) =>
    work({ project, bench, base: (await findFooting(project, bench, phase)).base }),
  );
}

export function readChange(planning: Planning, phase: PhaseListing): Promise<ReviewedChange> {
  return withPhaseBase(planning, phase, async ({ project, bench, base }) => {
    const head = await bench.snapshot();
    const isWork = await workIn(project, bench, base.tree);
    const changes = (await bench.diff(base.tree, head)).filter(({ path }) => isWork(path));
    const read = await Promise.all(changes.map((change) => readFile(project, change, base.tree, head)));
    return {
      base: base.commit ?? null,
      files: read.map(({ file }) => file),
      hunks: read.flatMap(({ hunks }) => hunks),
    };
  });
}

async function readFile(
  project: Project,
  { path, oldPath, status }: FileChange,
  base: Tree,
  head: Tree,
): Promise<{ file: ReviewedFile; hunks: Hunk[] }> {
  const file = {
    path: project.fromRepo(path),
    status,
    old_path: oldPath === path ? undefined : project.fromRepo(oldPath),
  };
  const hidden = (why: string): { file: ReviewedFile; hunks: Hunk[] } => ({
    file: { ...file, not_shown: why },
    hunks: [],
  });
  if (SENSITIVE.test(path)) return hidden('it may hold secrets');
  if (roleOf(path) === 'lockfile') return hidden('a lockfile');
  const sizes = [base.entries.get(oldPath), head.entries.get(path)].map((entry) => entry?.size ?? 0);
  if (Math.max(...sizes) > MAX_FILE_BYTES) return hidden('too large');
  const [before = '', after = ''] = await Promise.all([base.read(oldPath), head.read(path)]);
  return (before + after).includes('\0') ? hidden('not text') : { file, hunks: hunksOf(file.path, before, after) };
}
