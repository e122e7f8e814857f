export { detectSuites } from './detect.ts';
export { furnish, KEPT_BETWEEN_RUNS } from './furnish/furnish.ts';
export { birthOf, endMarked, newMark } from './process/identity.ts';
export { type ProcessOptions, type ProcessResult, runProcess } from './process/run-process.ts';
export { watchTree } from './process/watchdog.ts';
export { roleOf } from './roles.ts';
export { runSuite } from './run/run-suite.ts';
export { withTestSettings } from './settings/index.ts';
export type * from './types.ts';
