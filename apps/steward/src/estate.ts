import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { digestOf } from '@pan/findings';
import { isInside, PanError, realPathOf } from '@pan/store';
import { beginProject, type Project } from '@pan/workflow';

/** The repository that the steward looks after, and the folder outside it where the steward keeps its own things. */
export interface Estate {
  project: Project;
  home: string;
}

export async function openEstate(cwd: string, chosenHome?: string): Promise<Estate> {
  const project = await beginProject({ cwd });
  const { root } = project.repo;
  const state = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
  const home = realPathOf(
    resolve(chosenHome ?? join(state, 'pan-steward', `${basename(root)}-${digestOf(root).slice(0, 8)}`)),
  );
  if (!isInside(root, home)) return { project, home };
  throw new PanError('home_inside', `${home} is inside the repository, where PAN is never installed.`, {
    fix: 'Give --home a folder outside it.',
  });
}

/** The tip of the default branch: where all work starts, and where the rules for it are read. */
export async function trunkOf({ project: { repo } }: Estate): Promise<string> {
  const [ref] = (await repo.defaultBranch())?.refs ?? [];
  const commit = ref && (await repo.resolve(ref));
  if (commit) return commit;
  throw new PanError('no_trunk', `${repo.root} has no default branch.`, { fix: 'Fetch main, or commit to it.' });
}
