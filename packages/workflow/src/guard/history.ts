// What the guard needs only on its way to a denial, and what takes long to load: git and globs.
import type { Phase, Planning } from '@pan/planning';
import { Repo, Workbench } from '@pan/repo';
import { findFooting, readPin } from '../basis/basis.ts';
import { Project } from '../open.ts';

export { coversPath } from '@pan/gates';

export async function ignores(root: string, path: string): Promise<boolean> {
  return (await Repo.open(root)).isIgnored(path);
}

export async function wasStarted(planning: Planning, phase: Phase): Promise<boolean> {
  return (await readPin(new Project(await Repo.open(planning.root), planning), phase)) !== undefined;
}

/** The files as the gate will replay them. Undefined for one that the phase's base does not have. */
export async function textsAtBase(planning: Planning, phase: Phase, files: string[]): Promise<(string | undefined)[]> {
  const project = new Project(await Repo.open(planning.root), planning);
  return Workbench.use(project.repo, async (bench) => {
    const { base } = await findFooting(project, bench, phase);
    return Promise.all(files.map((file) => base.tree.read(project.inRepo(file))));
  });
}
