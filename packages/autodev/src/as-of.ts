import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Planning } from '@pan/planning';
import { copyOut } from '@pan/repo';
import { Project } from '@pan/workflow';

/** Lends the project with its planning files as a commit has them. With no commit, or none in it, they are its own. */
export async function asOf<T>(
  home: Project,
  commit: string | undefined,
  read: (project: Project) => Promise<T>,
): Promise<T> {
  if (!commit) return read(home);
  const { repo, planning, planningPath } = home;
  const scratch = mkdtempSync(join(tmpdir(), 'pan-branch-'));
  try {
    const root = join(scratch, basename(repo.root));
    mkdirSync(root);
    if (!(await copyOut(repo, commit, planningPath, root))) return await read(home);
    const copy = Planning.open(join(root, home.inRepo('.')), { planningDir: join(root, planningPath) });
    return await read(
      copy.file('roadmap') || !planning.file('roadmap') ? new Project(repo, copy, planning.root) : home,
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
