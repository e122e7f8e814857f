import { isTagName, type Repo } from '@pan/repo';
import { PanError } from '@pan/store';
import type { Project, Where } from '../open.ts';
import { beginProject } from '../open.ts';
import { refuseObstacles } from './obstacles.ts';
import { type Refused, unlessRefused } from './refusal.ts';
import { type Action, type Request, Requests, summaryOf } from './request.ts';
import { resultOf } from './result.ts';
import { targetOf, tipOf } from './site.ts';
import { judgeResult, type Verdict, type VerdictOptions } from './verdict.ts';

export interface RequestOptions extends Where, VerdictOptions {
  /** By default, the default branch. */
  target?: string | undefined;
}

export type Waiting = Request & { summary: string };

/** The gate's verdict and, only if that passes, the request with its code. */
export type Proposal = Refused | (Verdict & { request?: Waiting });

/** Asks a person to merge a branch: by default, the current one. */
export async function requestMerge(
  options: RequestOptions & { branch?: string | undefined; squash?: boolean | undefined },
): Promise<Proposal> {
  const { project, onto } = await begin(options);
  const name = options.branch ?? (await project.repo.currentBranch());
  if (name === undefined || name === onto.target) {
    throw new PanError('usage', name ? `${name} cannot be merged into itself.` : 'HEAD is on no branch.', {
      fix: 'Name the branch to merge: `pan merge request <branch>`.',
    });
  }
  const { commit } = await tipOf(project.repo, name);
  return propose(project, { action: 'merge', ...onto, branch: name, commit, squash: options.squash ?? false }, options);
}

export async function requestTag(tag: string, options: RequestOptions): Promise<Proposal> {
  const { project, onto } = await begin(options);
  if (!(await isTagName(project.repo, tag)))
    throw new PanError('usage', `Git does not allow "${tag}" as a tag.`, { fix: 'Use a name such as v1.2.0.' });
  return propose(project, { action: 'tag', ...onto, tag }, options);
}

/** Asks to revert one `commit`, be it a merge or not, or everything since the revision `to`. */
export async function requestRollback(
  options: RequestOptions & { commit?: string | undefined; to?: string | undefined },
): Promise<Proposal> {
  const { commit, to } = options;
  if ((commit === undefined) === (to === undefined)) {
    throw new PanError('usage', 'Name either the commit to revert or the tag to go back to.', {
      fix: 'Run `pan release rollback <commit>` or `pan release rollback --to <tag>`.',
    });
  }
  const { project, onto } = await begin(options);
  const earlier = (revision: string): Promise<string> => commitOn(project.repo, revision, onto);
  const after = commit === undefined ? onto.target_commit : await earlier(commit);
  const before = await earlier(to ?? `${commit}^`);
  return propose(project, { action: 'rollback', ...onto, before, after }, options);
}

export async function listRequests(where: Where): Promise<Waiting[]> {
  const { repo } = await beginProject(where);
  return (await new Requests(repo).waiting()).map((request) => ({ ...request, summary: summaryOf(request) }));
}

type Onto = Pick<Action, 'target' | 'target_commit'>;

async function begin(options: RequestOptions): Promise<{ project: Project; onto: Onto }> {
  const project = await beginProject(options);
  const { name, commit } = await targetOf(project.repo, options.target);
  return { project, onto: { target: name, target_commit: commit } };
}

async function commitOn(repo: Repo, revision: string, { target, target_commit }: Onto): Promise<string> {
  const commit = await repo.resolve(revision);
  if (commit && (await repo.isAncestor(commit, target_commit))) return commit;
  throw new PanError('unknown_commit', `"${revision}" names no commit of ${target}.`, {
    fix: `\`git log --first-parent ${target}\` lists them.`,
  });
}

function propose(project: Project, action: Action, { accept, signal, onEvent }: VerdictOptions): Promise<Proposal> {
  return unlessRefused(async () => {
    await refuseObstacles(project, action);
    const verdict = await judgeResult(project, action, await resultOf(project, action), { accept, signal, onEvent });
    if (!verdict.ok) return verdict;
    const requests = new Requests(project.repo);
    for (const old of await requests.waiting()) if (subject(old) === subject(action)) await requests.withdraw(old);
    return { ...verdict, request: { ...(await requests.add(action)), summary: summaryOf(action) } };
  });
}

/** A new request takes the place of an older one for the same thing. */
function subject(action: Action): string {
  const what = action.action === 'merge' ? action.branch : action.action === 'tag' ? action.tag : action.before;
  return `${action.action} ${action.target} ${what}`;
}
