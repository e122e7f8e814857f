export { applyJobs } from './apply.ts';
export type { Change, Plan } from './change.ts';
export { type Job, jobsToInstall, jobsToUninstall } from './jobs.ts';
export { type Merge, mergePatches } from './merge-patches.ts';
export type { Destination, Target } from './target.ts';
