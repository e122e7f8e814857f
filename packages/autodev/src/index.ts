export type { Launcher } from '@pan/adapters/session';
export type { Clock } from './clock.ts';
export { decide } from './decide/decide.ts';
export type { Decision, History, Job, Limits, Next, Seen } from './decide/decision.ts';
export { POLICIES } from './decide/policies.ts';
export { runningLoop } from './engine/claim.ts';
export { findStopFile, withStopFile } from './engine/stop-file.ts';
export { type FocusResult, runFocus } from './focus/run.ts';
export { focus } from './focus/source.ts';

export type { AutodevOptions, LoopEvent } from './options.ts';
export { nextForPhases } from './phases/next.ts';
export { phases } from './phases/source.ts';
export { type Preview, previewAutodev } from './preview.ts';
export type { RunEvent, StopReason } from './record/events.ts';
export { listRuns, type RecordedRun, readRun } from './record/read.ts';
export { redactor } from './record/redact.ts';
export { type Replay, replayRun } from './record/replay.ts';
export type { FailureClass, Unit } from './record/unit.ts';
export { type AutodevResult, runAutodev } from './run.ts';
export type { Assignment, Ended, Site, Source, SourceOfWork, StepOutcome } from './source.ts';
export {
  type Cleared,
  cleanUpWorktrees,
  createTaskWorktree,
  listWorktrees,
  removeTaskWorktree,
} from './worktrees/tasks.ts';
