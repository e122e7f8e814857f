import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { entryText, padPhaseId, slugify } from '@pan/planning';
import { addWorktree, setBranch } from '@pan/repo';
import { hideFromGit, PanError, withLock } from '@pan/store';
import type { Project } from '../open.ts';
import { uncommittedFiles } from '../work.ts';
import { isRealFolder, type Trial, treesFolder, trialNamed } from './trial.ts';

const LONGEST_SLUG = 40;

export interface Prepared extends Trial {
  phase: string;
  base: string;
  /** The user's uncommitted changes, which the worktree does not have. */
  left_behind: string[];
}

/** Starts a trial at HEAD. The user's branch, index and files stay as they are. */
export async function prepareTrial(project: Project, phaseName: string, scenario: string): Promise<Prepared> {
  const { planning, repo } = project;
  const phase = planning.listing(phaseName);
  const slug = [...slugify(entryText(scenario, 'scenario'))].slice(0, LONGEST_SLUG).join('').replace(/-$/, '');
  const base = await repo.resolve('HEAD');
  if (!base)
    throw new PanError('no_commit', 'A trial starts from a commit, and there is none.', { fix: 'Commit first.' });

  return withLock(planning.dir, async () => {
    const folder = treesFolder(project);
    await mkdir(folder, { recursive: true });
    if (!isRealFolder(folder)) {
      throw new PanError('not_a_trial', `${folder} is reached through a link.`, { fix: 'Make it a plain folder.' });
    }
    hideFromGit(folder);
    const trial = await freeTrial(project, `${padPhaseId(phase.id)}-${slug || 'trial'}`);
    await setBranch(repo, trial.branch, base);
    await addWorktree(repo, trial.worktree, trial.branch);
    return { ...trial, phase: phase.number, base, left_behind: (await uncommittedFiles(project)).work };
  });
}

/** Trying the same thing again must not write over the first try. */
async function freeTrial(project: Project, stem: string, copy = 1): Promise<Trial> {
  const trial = trialNamed(project, copy === 1 ? stem : `${stem}-${copy}`);
  const isTaken =
    existsSync(trial.worktree) ||
    project.planning.disk.exists(trial.report) ||
    (await project.repo.resolve(`refs/heads/${trial.branch}`));
  return isTaken ? freeTrial(project, stem, copy + 1) : trial;
}
