import { someOf } from '@pan/page/words';
import { branchTips, isTagName, Repo } from '@pan/repo';
import type { Project } from '../open.ts';
import { uncommittedFiles } from '../work.ts';
import { Refusal } from './refusal.ts';
import type { Action } from './request.ts';

/** Refuses if a branch is no longer where the action found it, or has work that its commit lacks. */
export async function refuseObstacles(project: Project, action: Action): Promise<void> {
  const { repo } = project;
  const branches = [
    { code: 'target_moved', name: action.target, commit: action.target_commit },
    ...(action.action === 'merge' ? [{ code: 'branch_moved', name: action.branch, commit: action.commit }] : []),
  ];
  const tips = await branchTips(
    repo,
    branches.map(({ name }) => name),
  );
  for (const { code, name, commit } of branches) {
    const tip = tips.get(name);
    if (tip?.commit !== commit) {
      const now = tip ? `is now at ${tip.commit.slice(0, 7)}` : 'is gone';
      throw new Refusal(code, `${name} was at ${commit.slice(0, 7)} and ${now}.`, 'Make the request again.');
    }
    const dirty = tip.checkedOutIn ? await unfinishedWork(project, await Repo.open(tip.checkedOutIn)) : [];
    if (dirty.length > 0) {
      const message = `${name} has uncommitted changes in ${tip.checkedOutIn}: ${someOf(dirty)}.`;
      throw new Refusal('dirty_tree', message, 'Commit, stash or ignore them.');
    }
  }
  if (!(await isSound(repo, action)))
    throw new Refusal('request_edited', 'PAN would not have made this request.', 'Make the request again.');
  if (action.action === 'tag' && (await repo.resolve(`refs/tags/${action.tag}`)))
    throw new Refusal('tag_exists', `There is a tag ${action.tag} already.`, 'Choose another name. PAN moves no tag.');
}

/** A rollback is judged by its tests alone, so it may lead only to files that the target's history has. */
async function isSound(repo: Repo, action: Action): Promise<boolean> {
  if (action.action === 'tag') return isTagName(repo, action.tag);
  if (action.action === 'merge') return true;
  return (await repo.isAncestor(action.before, action.after)) && repo.isAncestor(action.after, action.target_commit);
}

async function unfinishedWork({ commitsDocs, isCode }: Project, checkout: Repo): Promise<string[]> {
  const [all, edited] = await Promise.all([checkout.uncommitted(), checkout.uncommitted({ untracked: false })]);

  // Hosts keep their settings in dot folders, which many people never commit.
  const added = all.filter((path) => !/(^|\/)\.[^/]+\//.test(path));
  const paths = [...new Set([...edited, ...added])].filter((path) => commitsDocs || isCode(path));
  if (paths.length === 0) return [];
  const { installed } = await uncommittedFiles({ repo: checkout, isCode });
  return paths.filter((path) => !installed.includes(path));
}
