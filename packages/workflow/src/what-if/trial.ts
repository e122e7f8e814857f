import { lstatSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { branchTips } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project } from '../open.ts';

const BRANCH_PREFIX = 'pan-whatif/';

/** Another way of doing a phase, tried on a branch and in a worktree of its own. */
export interface Trial {
  name: string;
  branch: string;
  /** Absolute. */
  worktree: string;
  /** Where its findings go, from the project's root. */
  report: string;
}

/** Inside the project, since hosts keep their agents there. Git ignores it. */
export function treesFolder({ planning }: Project): string {
  return join(realpathSync(planning.dir), 'counterfactuals', 'trees');
}

export function trialNamed(project: Project, name: string): Trial {
  return {
    name,
    branch: BRANCH_PREFIX + name,
    worktree: join(treesFolder(project), name),
    report: `${project.planning.folder}/counterfactuals/${name}.md`,
  };
}

/**
 * The trial with this name or at this path. Anything else is refused, since the caller may go on to delete it:
 * git has to list the trial's own branch as checked out in just that folder, with no link on the way.
 */
export async function openTrial(project: Project, typed: string, cwd: string): Promise<Trial> {
  const tips = await branchTips(project.repo, [`${BRANCH_PREFIX}*`]);
  const open = [...tips.keys()]
    .map((branch) => trialNamed(project, branch.slice(BRANCH_PREFIX.length)))
    .filter(({ worktree }) => isRealFolder(worktree));
  const path = typed.split(/[/\\]/).includes('..') ? undefined : resolve(realpathSync(cwd), typed);
  const trial = open.find(({ name, worktree }) => name === typed || worktree === path);
  if (!trial) {
    throw new PanError('not_a_trial', `"${typed}" is not a worktree that \`pan whatif prepare\` made.`, {
      fix: open.length > 0 ? `Name one of: ${open.map(({ name }) => name).join(', ')}.` : 'There is none open.',
    });
  }
  const { worktree, branch } = trial;
  const checkedOutIn = tips.get(branch)?.checkedOutIn;
  if (checkedOutIn && resolve(checkedOutIn) === worktree) return trial;
  throw new PanError('not_a_trial', `${worktree} does not have ${branch} checked out, so PAN leaves it alone.`, {
    fix: `Put what you want to keep on a branch, and run \`git switch ${branch}\` there.`,
  });
}

export function isRealFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true && realpathSync(path) === path;
}
