import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Planning } from '@pan/planning';
import { branchTips, type Repo, withCheckout } from '@pan/repo';
import { PanError } from '@pan/store';
import { Project } from '../open.ts';

/** The project as a commit has it. A planning folder that git ignores has no past, so it counts as it stands. */
export function withProjectAt<T>(project: Project, commit: string, work: (then: Project) => Promise<T>): Promise<T> {
  return withCheckout(project.repo, commit, async (checkout) => {
    const dir = join(checkout.root, project.planningPath);
    if (!existsSync(dir) && (await isPlanningIgnored(project))) cpSync(project.planning.dir, dir, { recursive: true });
    mkdirSync(dir, { recursive: true });
    return work(new Project(checkout, Planning.open(join(checkout.root, project.inRepo('.')), { planningDir: dir })));
  });
}

export async function isPlanningIgnored({ repo, planning, planningPath }: Project): Promise<boolean> {
  return existsSync(planning.dir) && (await repo.isIgnored(planningPath));
}

export interface Tip {
  name: string;
  commit: string;
}

export async function tipOf(repo: Repo, name: string): Promise<Tip> {
  const tip = (await branchTips(repo, [name])).get(name);
  if (tip) return { name, commit: tip.commit };
  throw new PanError('unknown_branch', `There is no local branch "${name}".`, { fix: '`git branch` lists them.' });
}

/** The named branch, or else the default one. */
export async function targetOf(repo: Repo, name: string | undefined): Promise<Tip> {
  const chosen = name ?? (await repo.defaultBranch())?.name;
  if (chosen !== undefined) return tipOf(repo, chosen);
  throw new PanError('unknown_branch', 'This repository has no default branch.', { fix: 'Name the target branch.' });
}
