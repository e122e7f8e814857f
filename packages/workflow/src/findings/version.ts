import type { Planning } from '@pan/planning';
import { Repo, Workbench } from '@pan/repo';
import { PanError } from '@pan/store';
import { Project } from '../open.ts';

/** Changes with any file outside the planning folder, committed or not. Undefined outside a repository. */
export async function codeDigest(planning: Planning): Promise<string | undefined> {
  const repo = await Repo.open(planning.root).catch(unlessNoRepository);
  return (
    repo && Workbench.use(repo, async (bench) => (await bench.snapshot()).digest(new Project(repo, planning).isCode))
  );
}

export function unlessNoRepository(error: unknown): undefined {
  if (!(error instanceof PanError && error.code === 'not_a_repository')) throw error;
}
