// What the guard asks of git, which takes long to load.
import type { PhaseListing, Planning } from '@pan/planning';
import { Repo, Workbench } from '@pan/repo';
import { findFooting, readPin } from '../basis/basis.ts';
import { Project } from '../open.ts';
import type { KeptTest } from './unplanned.ts';

interface History {
  repo: Repo;
  wasStarted(phase: PhaseListing): Promise<boolean>;
  /** Those of the files that the phase's base has, as the gate will replay them. */
  atBase(phase: PhaseListing, files: string[]): Promise<KeptTest[]>;
}

export async function openHistory(planning: Planning): Promise<History> {
  const project = new Project(await Repo.open(planning.root), planning);
  return {
    repo: project.repo,
    wasStarted: async (phase) => (await readPin(project, phase)) !== undefined,
    atBase: (phase, files) =>
      Workbench.use(project.repo, async (bench) => {
        const { base } = await findFooting(project, bench, phase);
        const texts = await Promise.all(files.map((file) => base.tree.read(project.inRepo(file))));
        return files.flatMap((file, at) => (texts[at] === undefined ? [] : { file, original: texts[at] }));
      }),
  };
}
