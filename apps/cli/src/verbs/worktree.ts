import { resolve } from 'node:path';
import type { Cleared } from '@pan/autodev';
import type { Project } from '@pan/workflow';
import { defineVerb, type VerbContext } from '../verb.ts';

/** A project needs no plans to have worktrees. */
async function open(context: VerbContext): Promise<[typeof import('@pan/autodev'), Project]> {
  const [autodev, { beginProject }] = await Promise.all([import('@pan/autodev'), import('@pan/workflow')]);
  return [autodev, await beginProject(context)];
}

export const worktreeCreate = defineVerb({
  name: 'worktree create',
  summary: "Make a worktree and a branch for one task, with the project's dependencies, plans and host files",
  args: { task: { summary: 'A few words, which name the branch' } },
  flags: { base: { type: 'string', value: 'REF', summary: 'Where the branch starts (default HEAD)' } },
  async run({ task, base }, context) {
    const [{ createTaskWorktree }, project] = await open(context);
    return createTaskWorktree(project, task, { base, signal: context.signal });
  },
  text: ({ worktree_path, branch, env, missing }) =>
    [
      `${worktree_path}, on the branch ${branch}`,
      ...Object.entries(env).map(([name, value]) => `Set ${name}=${value} there.`),
      ...missing,
    ].join('\n'),
});

export const worktreeList = defineVerb({
  name: 'worktree list',
  summary: 'List the worktrees that PAN has made',
  readOnly: true,
  async run(_, context) {
    const [{ listWorktrees }, project] = await open(context);
    return { worktrees: await listWorktrees(project) };
  },
  text: ({ worktrees }) =>
    worktrees.map(({ worktree_path, branch }) => `${worktree_path}  ${branch ?? '(no branch)'}`).join('\n') ||
    'There are none.',
});

export const worktreeRemove = defineVerb({
  name: 'worktree remove',
  summary: 'Remove a worktree, and its branch if that is merged. Uncommitted work is committed to the branch first',
  args: { path: { summary: 'The worktree, as `worktree create` gave it' } },
  flags: { branch: { type: 'string', value: 'NAME', summary: 'Refuse unless the worktree is on this branch' } },
  async run({ path, branch }, context) {
    const [{ removeTaskWorktree }, project] = await open(context);
    return removeTaskWorktree(project, resolve(context.cwd, path), branch);
  },
  text: clearedText,
});

export const worktreeCleanup = defineVerb({
  name: 'worktree cleanup',
  summary: "Remove all of PAN's worktrees, and those of their branches that are merged",
  async run(_, context) {
    const [{ cleanUpWorktrees }, project] = await open(context);
    return cleanUpWorktrees(project);
  },
  text: clearedText,
});

function clearedText({ removed, deleted_branches, kept_branches }: Cleared): string {
  const lines = [
    ...removed.flatMap(({ worktree_path, planning_files, ignored_files: ignored }) => [
      `Removed ${worktree_path}.`,
      ...(planning_files ? [`Its planning files are in ${planning_files}.`] : []),
      ...(ignored
        ? [`The ignored files that only it had, such as ${ignored.files[0]}, are in ${ignored.folder}.`]
        : []),
    ]),
    ...deleted_branches.map((branch) => `Deleted the branch ${branch}, which is merged.`),
    ...kept_branches.map((branch) => `Kept the branch ${branch}, which has work that is not merged.`),
  ];
  return lines.join('\n') || 'There is nothing to remove.';
}
