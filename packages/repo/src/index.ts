export type { FileChange } from './diff.ts';
export { commitsBetween, type DescribedCommit } from './history.ts';
export type { Commit, LogOptions } from './log.ts';
export * from './refs.ts';
export { initRepo, Repo } from './repo.ts';
export type { Scratch } from './scratch.ts';
export type { Tree, TreeEntry } from './tree.ts';
export { type TreeEdit, Workbench } from './workbench.ts';
export { addWorktree, deleteWorktree } from './worktrees.ts';
