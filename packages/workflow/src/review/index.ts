export { reviewFile, sectionsFor } from './assignments.ts';
export type { Review } from './count.ts';
export { type DeepReview, type RunOptions, runReview, type TallyOptions, tallyReports } from './run.ts';
export { reviewScope, type Scope } from './scope.ts';
